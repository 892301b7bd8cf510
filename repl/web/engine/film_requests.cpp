// Opening a film, moving in it, and taking its pixels and its sound.
#include <appl/visitor.hpp>

#include "runtime/export/png/pixels.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/surface.hpp"
#include "web/engine/requests.hpp"
#include "window/slides.hpp"

namespace appl::web {
namespace {

using cli::Control;

/// Half of what a browser gives, since the frames that are kept and a second engine need some.
constexpr std::size_t most_memory = std::size_t{1} << 30;

Json to_json(const ParameterSetting& setting) {
  constexpr std::array kinds{"text", "number", "truth"};
  Json json{{"name", setting.name},
            {"kind", kinds[static_cast<std::size_t>(setting.kind)]},
            {"value", setting.value},
            {"unit", setting.unit}};
  if (setting.range) json["range"] = *setting.range;
  if (setting.colour) json["colour"] = to_hex(*setting.colour);
  return json;
}

/// Of those that the player, or the browser, would otherwise act on.
Json keys_read(const Engine& engine) {
  Json keys = Json::array();
  for (const char* key : {"any text",  "space",  "left", "right",  "up",
                          "down",      "home",   "end",  "pageup", "pagedown",
                          "backspace", "return", ",",    ".",      "c",
                          "f",         "k",      "l",    "m",      cli::next_slide_key}) {
    if (engine.reads_key(key)) keys.push_back(key);
  }
  return keys;
}

Reply load_pack(Theatre& theatre, Request& request) {
  theatre.open.reset();
  theatre.stock.fill(page::pack_from(request.bytes));
  return {{{"title", theatre.stock.pack.title}, {"hasSound", !theatre.stock.pack.sounds.empty()}}};
}

/// With no script, it is the pack's film again.
Reply open_film(Theatre& theatre, Request& request) {
  const Json& asked = request.asked;
  page::Pack& pack = theatre.stock.pack;
  if (asked.contains("script")) {
    pack.script = {asked["script"], std::move(request.bytes), asked["script"]};
    pack.options.live_input = !asked.contains("input");
    pack.options.input =
        parse_input_record("input", asked.value("input", std::string(input_record_header)));
  }
  Options options = pack.options;
  options.limits.memory = most_memory;
  for (const auto& [name, value] : asked.at("parameters").items()) options.parameters[name] = value;
  const bool keeps_place = asked.value("keepPlace", false);
  theatre.open =
      std::make_unique<Showing>(theatre.stock, options, keeps_place ? theatre.open.get() : nullptr);
  theatre.drawn = nullptr;
  theatre.renderer = std::make_unique<Renderer>(DrawOptions{.transparent = pack.transparent});
  return {};
}

Reply work(Theatre& theatre, Request& request) {
  Showing& showing = theatre.showing();
  const double seconds = request.asked.at("seconds");
  const auto progress = request.asked.value("here", false) ? showing.bring_engine_here(seconds)
                                                           : showing.work(seconds);
  constexpr std::array names{"arrived", "busy", "delayed"};
  Json said{{"progress", names[static_cast<std::size_t>(progress)]},
            {"printed", std::exchange(showing.host.printed, {})},
            {"warnings", std::exchange(showing.warnings, {})}};
  if (showing.has_started()) said["state"] = state_of(showing);
  // A game may make its first sound at any moment.
  if (showing.has_started() && !theatre.stock.pack.sounds.empty()) said["state"]["hasSound"] = true;
  return {said};
}

Reply operate(Theatre& theatre, Request& request) {
  static const std::map<std::string, Control> controls{
      {"start", Control::Start},     {"end", Control::End},         {"back", Control::Back},
      {"forward", Control::Forward}, {"earlier", Control::Earlier}, {"later", Control::Later},
      {"toggle", Control::Play}};
  Showing& showing = theatre.showing();
  cli::Transport& transport = showing.transport;
  const std::string action = request.asked.at("action");
  if (action == "tick") {
    // A tick that is late may come after a pause or a seek.
    if (transport.playing) transport.advance();
  } else if (action == "play") {
    if (!transport.playing) transport.operate(Control::Play);
  } else if (action == "pause" || (action == "toggle" && transport.playing)) {
    showing.stop();
  } else if (action == "halt") {
    showing.halt();
  } else if (action == "loop" || action == "once") {
    transport.loop = action == "loop";
  } else {
    const Engine* engine = showing.has_started() ? &showing.engine() : nullptr;
    cli::operate(controls.at(action), transport, showing.devices, engine && engine->uses_input(),
                 engine && engine->reads_key(cli::next_slide_key));
  }
  return {};
}

/// The film need not be known to be so long.
Reply seek(Theatre& theatre, Request& request) {
  cli::Transport& transport = theatre.showing().transport;
  const std::int64_t wanted = request.asked.at("frame");
  transport.seek(wanted);
  if (transport.growing)
    transport.played_from = transport.position = std::max(wanted, transport.first);
  if (const auto last = theatre.stock.pack.last_frame)
    transport.position = std::min(transport.position, *last);
  transport.playing = request.asked.value("playing", false);
  // A film that plays into the end of a slide stops there.
  if (transport.playing) transport.played_from = transport.position - 1;
  return {};
}

Reply hear_device(Theatre& theatre, Request& request) {
  cli::Devices& devices = theatre.showing().devices;
  const Json& event = request.asked;
  const std::string device = event.at("device");
  if (device == "stylus") {
    devices.feel(event.at("pressure"));
    devices.press({event.at("x"), event.at("y")}, event.at("down"));
  }
  if (device == "stylusOff") devices.lift_off();
  if (device == "wheel") devices.turn_wheel(event.at("notches"));
  if (device == "key") devices.key(event.at("key"), event.at("down"));
  if (device == "typing") devices.type(event.at("text"));
  return {};
}

/// As a canvas takes them: red first, and not premultiplied.
Reply draw_frame(Theatre& theatre, Request& request) {
  const std::shared_ptr<const Frame> frame = theatre.showing().frame;
  if (!frame) return {};
  Image& image = theatre.image;
  const CanvasSize size{request.asked.at("width"), request.asked.at("height")};
  const bool has_tools = request.asked.value("tools", false);
  // Only what is drawn for the eye has tools, and need not be drawn twice.
  const std::shared_ptr<const Frame> last =
      has_tools ? std::exchange(theatre.drawn, frame) : nullptr;
  if (request.asked.value("unlessSame", false) && last && last->size == frame->size &&
      look_alike(*last, *frame) && look_alike(last->overlay, frame->overlay))
    return {};
  image.size = size;
  theatre.renderer->draw(frame, image);
  if (has_tools) draw_over(frame->overlay, to_pixels(size), image);
  if (theatre.stock.pack.transparent)
    std::ranges::transform(image.pixels, image.pixels.begin(), output::unpremultiplied);
  for (std::uint32_t& pixel : image.pixels) pixel = render::with_red_and_blue_swapped(pixel);
  return {nullptr, {reinterpret_cast<const char*>(image.pixels.data()), 4 * image.pixels.size()}};
}

Reply mix_frame(Theatre& theatre, Request& /*request*/) {
  const Frame* frame = theatre.showing().frame.get();
  if (!frame) return {};
  const std::vector<std::int16_t> samples = mix(
      *frame,
      std::max<std::int64_t>(end_of_sound({.number = frame->number - 1, .rate = frame->rate}), 0),
      end_of_sound(*frame));
  return {nullptr,
          theatre.spare.assign(reinterpret_cast<const char*>(samples.data()), 2 * samples.size())};
}

}  // namespace

Json state_of(Showing& showing) {
  const cli::Transport& transport = showing.transport;
  const Engine& engine = showing.engine();
  const Frame shown = showing.frame
                          ? Frame{.size = showing.frame->size, .captions = showing.frame->captions}
                          : Frame{};
  Json state{{"frame", transport.frame()},
             {"position", transport.position},
             {"first", transport.first},
             {"last", transport.last},
             {"made", transport.made},
             {"growing", transport.growing},
             {"isLengthKnown", showing.is_length_known()},
             {"playing", transport.playing},
             {"loop", transport.loop},
             {"slideEnds", transport.slide_ends},
             {"rate", engine.frame_rate()},
             {"period", engine.seconds_per_frame()},
             {"width", shown.size.width},
             {"height", shown.size.height},
             {"awaitsInput", showing.is_awaiting_input()},
             {"usesInput", engine.uses_input()},
             {"keys", keys_read(engine)},
             {"hasSound", engine.has_sound()},
             {"compiled", showing.compiled},
             {"failure", showing.has_failed() ? showing.failure : showing.foreseen_failure},
             {"scene", ""},
             {"captions", Json::array()},
             {"parameters", Json::array()}};
  for (const SceneStart& scene : engine.scenes()) {
    if (scene.frame <= transport.frame()) state["scene"] = scene.name;
  }
  for (const Caption& caption : shown.captions) state["captions"].push_back(caption.text);
  for (const ParameterSetting& setting : engine.settings())
    state["parameters"].push_back(to_json(setting));
  return state;
}

Handlers film_requests() {
  return {{"load", load_pack},
          {"open", open_film},
          {"work", work},
          {"operate", operate},
          {"seek", seek},
          {"device", hear_device},
          {"draw", draw_frame},
          {"mix", mix_frame},
          {"scout", [](Theatre& theatre, Request& request) {
             return Reply{theatre.showing().scout(request.asked.at("seconds"))};
           }}};
}

}  // namespace appl::web
