// Labelled programs. A part is bound afresh wherever DO PART names it, so it needs no call and a
// GOTO can leave it like any block.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/source/limits.hpp"

namespace appl::lang {
namespace {

/// What one `DO PART n` or `DO #.n` runs.
struct Cover {
  std::string digits;
  bool single = false;

  [[nodiscard]] bool covers(const Phrase* phrase) const {
    return single ? phrase->label == digits
                  : phrase->label.starts_with(digits) && phrase->label != digits;
  }
};

std::optional<Cover> cover_at(std::span<const Item> items) {
  if (!items.empty() && items[0].type == Item::Type::LabelReference)
    return Cover{items[0].text, true};
  if (items.size() < 2 || !items[0].is("PART") || items[1].type != Item::Type::Number)
    return std::nullopt;
  return Cover{std::string(items[1].span.text())};
}

/// Leaves out the statements that a DO among them covers.
std::vector<const Phrase*> straight_flow(std::vector<const Phrase*> phrases) {
  std::vector<Cover> covers;
  for (const Phrase* phrase : phrases) {
    for (std::size_t at = 1; at < phrase->items.size(); ++at) {
      if (!phrase->items[at - 1].is_any("DO THEN ELSE")) continue;
      const auto cover = cover_at(std::span(phrase->items).subspan(at));
      if (cover && !cover->covers(phrase)) covers.push_back(*cover);
    }
  }
  std::erase_if(phrases, [&](const Phrase* phrase) {
    return std::ranges::any_of(covers, [&](const Cover& cover) { return cover.covers(phrase); });
  });
  return phrases;
}

}  // namespace

std::vector<Statement> Binder::program(std::span<const Phrase> phrases) {
  const auto has_label = [](const Phrase& phrase) { return !phrase.label.empty(); };
  if (std::ranges::none_of(phrases, has_label)) return block(phrases);
  if (const auto bare = std::ranges::find_if_not(phrases, has_label); bare != phrases.end()) {
    reject(bare->span, "this statement has no label, though others in its program do",
           "give labels to all of a program's statements, or to none");
  }
  for (const Phrase& phrase : phrases) body_.labelled.push_back(&phrase);
  std::ranges::stable_sort(body_.labelled, {}, &Phrase::label);
  if (const auto twin = std::ranges::adjacent_find(body_.labelled, {}, &Phrase::label);
      twin != body_.labelled.end()) {
    reject(twin[1]->span, fmt::format("two statements are labelled .{}", twin[1]->label));
  }
  return nodes(flow("", body_.labelled, phrases[0].span));
}

Statement Binder::flow(const std::string& part, const std::vector<const Phrase*>& phrases,
                       Span span) {
  const std::vector<const Phrase*> straight = straight_flow(phrases);
  body_.part_statements += static_cast<int>(straight.size());
  if (body_.part_statements > max_part_statements) {
    reject(span,
           fmt::format("this program's parts come to more than {} statements", max_part_statements),
           "make a part that is done from many places a command of its own");
  }
  Flow flow{part, {}};
  for (const Phrase* phrase : straight) flow.labels[phrase->label] = ++serial_;
  body_.flows.push_back(flow);
  std::vector<Statement> statements;
  for (const Phrase* phrase : straight) {
    statements.push_back(
        {.form = Statement::Form::Label, .span = phrase->span, .id = flow.labels[phrase->label]});
    statements.push_back(whole_statement(*phrase));
  }
  body_.flows.pop_back();
  return make_block(span, std::move(statements));
}

Statement Binder::part(Cursor& cursor) {
  const Span start = cursor.here();
  const Cover cover = cover_at(cursor.rest()).value_or(Cover{});
  if (cursor.take().is("PART")) cursor.take();
  const Span span = cursor.since(start);
  const std::string name(span.text());
  if (std::ranges::count(body_.flows, name, &Flow::part) > 0) {
    reject(span, fmt::format("{} does itself", name), "repeat it with GOTO or a loop");
  }
  std::vector<const Phrase*> covered = body_.labelled;
  std::erase_if(covered, [&](const Phrase* phrase) { return !cover.covers(phrase); });
  if (covered.empty()) {
    reject(span, fmt::format("{} has no statements", name),
           cover.single
               ? ""
               : fmt::format("its statements are labelled .{0}1, .{0}2 and so on", cover.digits));
  }
  return flow(name, covered, span);
}

Statement Binder::go_to(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::LabelReference)) cursor.fail("a label", "write GOTO #.21");
  const std::string& label = cursor.take().text;
  const Span span = cursor.since(start);
  for (std::size_t at = body_.flows.size(); at-- > 0;) {
    const auto found = body_.flows[at].labels.find(label);
    if (found == body_.flows[at].labels.end()) continue;
    if (at < setting_.flows_outside) reject(span, "GOTO cannot leave a strand or an action");
    return {.form = Statement::Form::Goto, .span = span, .id = found->second};
  }
  if (std::ranges::count(body_.labelled, label, &Phrase::label) > 0) {
    reject(span, fmt::format("GOTO cannot enter the part that holds .{}", label),
           "go to the statement that does the part");
  }
  reject(span, fmt::format("no statement of this program is labelled .{}", label));
}

}  // namespace appl::lang
