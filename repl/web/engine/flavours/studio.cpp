// The engine of the playground and of <appl-player>, which must take any script.
#include <appl/console.hpp>
#include <appl/study.hpp>

#include "page/recording.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "web/engine/requests.hpp"
#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

Script script_of(Request& request) {
  const std::string name = request.asked.at("script");
  return {name, std::move(request.bytes), name};
}

Reply add_font(Theatre& theatre, Request& request) {
  const Json& asked = request.asked;
  page::Typeface typeface =
      request.bytes.empty() && asked.contains("families")
          ? page::Typeface{asked["families"], asked.at("weight"), asked.at("weight"),
                           asked.at("italic"), asked.at("file")}
          : page::typeface_in(std::move(request.bytes));
  const Json families = typeface.families;
  theatre.stock.typesetter.fonts.add(std::move(typeface));
  return {families};
}

Reply check(Theatre& theatre, Request& request) {
  PageHost host(theatre.stock);
  Json all = Json::array();
  for (const Finding& each : check_script(host, script_of(request))) {
    all.push_back({{"warning", each.warning},
                   {"message", each.message},
                   {"help", each.help},
                   {"file", each.file},
                   {"line", each.line},
                   {"column", each.column},
                   {"endLine", each.end_line},
                   {"endColumn", each.end_column},
                   {"report", each.report}});
  }
  return {all};
}

Reply suggest(Theatre& theatre, Request& request) {
  PageHost host(theatre.stock);
  Study study(host);
  study.read(script_of(request));
  const auto [typed, suggestions] = study.suggestions(request.asked.at("offset"));
  const std::string_view text = study.text_of(typed.file);
  Json all = Json::array();
  for (const Study::Suggestion& each : suggestions) {
    Json& json = all.emplace_back(Json{{"text", each.text}, {"rank", each.rank}});
    if (!each.also) continue;
    json["use"] = {{"text", each.also->text},
                   {"line", 1 + std::ranges::count(text.substr(0, each.also->old.begin), '\n')}};
  }
  return {{{"typed", text.substr(typed.begin, typed.end - typed.begin)}, {"all", all}}};
}

Reply give_help(Theatre& theatre, Request& request) {
  PageHost host(theatre.stock);
  return {script_help(host, script_of(request), request.asked.at("query"))};
}

Reply make_page(Theatre& theatre, Request& request) {
  const Json& asked = request.asked;
  PageHost host(theatre.stock);
  FontShelf& fonts = theatre.stock.typesetter.fonts;
  const page::Workshop workshop{
      host, asked.at("script"),
      [](const Sound& sound, bool lossless) {
        return ask_for(
            lossless ? Supply::Lossless : Supply::Lossy,
            {reinterpret_cast<const char*>(sound.all().data()), sound.all().size_bytes()});
      },
      nullptr,
      [&](const std::string& name, const std::u32string& characters, bool must_exist) {
        FontChoice choice;
        fonts.read_name(name, choice);
        const bool exists = !choice.families.empty() && fonts.has_family(choice.families[0]);
        return exists || !must_exist ? fonts.typefaces_for(choice, characters)
                                     : std::vector<page::Typeface>();
      }};
  const auto [pack, messages] =
      page::record(workshop, {.title = asked.at("title"),
                              .script = {asked["script"], asked.at("source")},
                              .options = {.parameters = asked.at("parameters")}});
  if (!pack) throw Failure(messages);
  const auto maths = [] { return ask_for(Supply::Part, "maths.html"); };
  return {nullptr,
          theatre.spare = page::page_of(*pack, {ask_for(Supply::Part, "player.html"), maths})};
}

}  // namespace

Artwork import_drawing(const SvgRequest& request, Host& host) {
  return svg::artwork_of(request, host);
}

Handlers studio_requests() {
  return {{"addFont", add_font},
          {"check", check},
          {"suggest", suggest},
          {"help", give_help},
          {"page", make_page},
          {"format", [](Theatre& /*theatre*/,
                        Request& request) { return Reply{format_script(script_of(request))}; }},
          {"decode", [](Theatre& /*theatre*/, Request& request) {
             return Reply{Console::decoded(request.bytes)};
           }}};
}

}  // namespace appl::web
