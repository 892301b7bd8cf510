#include "stdlib/native/style.hpp"

#include "lang/source/spelling.hpp"

namespace appl::stdlib {
namespace {

using vm::Style;

bool group_keeps(std::string_view word) { return word == "OPACITY" || word == "LAYER"; }

/// Each member is set as if by itself, so that its own type's REPLACE runs and its LET ends.
void style_members(const Call& call) {
  vm::Machine& machine = call.machine;
  Picture& holder = call.picture(0);
  if (group_keeps(call.word) && holder.is<vm::Group>()) return;
  vm::Reference& attribute = machine.attribute(std::string(call.word));
  for (Picture* member : machine.scene.reach(holder, vm::Scene::Reach::Collections)) {
    if (member != &holder && !member->is<vm::Collection>()) machine.set(attribute, member, call[1]);
  }
}

/// What holds other pictures reads as its first member does.
template <typename Read, typename Parse, typename Field>
Library::Entry add(Library& library, const std::string& word, Field Style::*field, Read read,
                   Parse parse) {
  return library
      .attribute(word + " of P.0",
                 [=](const Call& call) -> Value {
                   Picture* picture = &call.picture(0);
                   if (picture->holds_members()) {
                     const std::vector<Picture*> members =
                         styled_pictures(call.machine.scene, *picture, call.word);
                     if (!members.empty()) picture = members[0];
                   }
                   return read(call, picture->style.*field);
                 })
      .set_by([=](const Call& call) {
        Picture& picture = call.picture(0);
        picture.style.*field = parse(call);
        if (picture.holds_members()) style_members(call);
      });
}

Library::Entry add_number(Library& library, const std::string& word, double Style::*field) {
  return add(
             library, word, field, [](const Call&, double number) { return number; },
             [](const Call& call) { return call.finite(1); })
      .gives(Kind::Number);
}

Value read_paint(const Call& call, const Paint& paint) {
  if (paint.gradient) return &call.machine.heap.make<vm::GradientObject>(paint.gradient);
  return paint.colour == Paint{}.colour ? text_value(call, "none") : Value(paint.colour);
}

Paint parse_paint(const Call& call) {
  if (const auto* gradient = call[1].to<vm::GradientObject>())
    return {{1, 1, 1, 1}, gradient->gradient};
  return call[1].is_none() ? Paint{} : Paint{vm::to_colour(call[1], call.word)};
}

using Dashes = std::shared_ptr<const std::vector<double>>;

Value read_dashes(const Call& call, const Dashes& dashes) {
  auto& list = call.machine.heap.make<vm::Aggregate>();
  if (dashes) list.items.assign(dashes->begin(), dashes->end());
  return &list;
}

Dashes parse_dashes(const Call& call) {
  if (call[1].is_none()) return nullptr;
  std::vector<double> lengths;
  for (const Value length : call[1].is_aggregate() ? call.list(1).items : std::vector{call[1]}) {
    if (lengths.emplace_back(vm::to_finite(length, call.word)) < 0)
      vm::fail_kind(length, call.word, "lengths of 0 or more");
  }
  const bool solid = std::ranges::count(lengths, 0) == std::ssize(lengths);
  return solid ? nullptr : std::make_shared<const std::vector<double>>(std::move(lengths));
}

}  // namespace

std::vector<Picture*> styled_pictures(vm::Scene& scene, Picture& picture, std::string_view word) {
  if (!lang::is_one_of(word, "FILL STROKE THICKNESS OPACITY I DASH TRIMSTART TRIMEND LAYER _DRAWN"))
    return {};
  if (group_keeps(word) && picture.is<vm::Group>()) return {&picture};
  std::vector<Picture*> pictures = scene.reach(
      picture, group_keeps(word) ? vm::Scene::Reach::Collections : vm::Scene::Reach::Groups);
  std::erase_if(pictures, [&](const Picture* each) {
    return group_keeps(word) ? each->is<vm::Collection>() : each->holds_members();
  });
  return pictures;
}

void add_style(Library& library) {
  add(library, "FILL", &Style::fill, read_paint, parse_paint).gives(Kind::Scalar);
  add(library, "STROKE", &Style::stroke, read_paint, parse_paint).gives(Kind::Scalar);
  add(library, "DASH", &Style::dashes, read_dashes, parse_dashes).gives(Kind::Aggregate);
  add_number(library, "THICKNESS", &Style::thickness);
  add_number(library, "OPACITY", &Style::opacity);
  add_number(library, "I", &Style::intensity).keeps_points();
  add_number(library, "TRIMSTART", &Style::trim_start);
  add_number(library, "TRIMEND", &Style::trim_end);
  add_number(library, "LAYER", &Style::layer);
  add_number(library, "_DRAWN", &Style::drawn);
  library.attribute("CLIP of P.0", [](const Call& call) -> Value { return call.picture(0).clip; })
      .gives(Kind::Picture)
      .set_by([](const Call& call) {
        if (!call.picture(0).is<vm::Group>())
          vm::fail_kind(call[0], call.word, "a GROUP", "put the picture in a group, and clip that");
        call.picture(0).clip = call[1].is_none() ? nullptr : &call.picture(1);
      });
}

}  // namespace appl::stdlib
