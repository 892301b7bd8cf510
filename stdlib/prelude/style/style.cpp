#include "stdlib/prelude/style/style.hpp"

#include "lang/source/spelling.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::stdlib {
namespace {

using vm::Finish;
using vm::Style;

bool group_keeps(std::string_view word) {
  return lang::is_one_of(
      word, "OPACITY LAYER BLEND BLUR SHADOW SHADOWOFFSET SHADOWBLUR DEPTH CLIP MATTE");
}

/// The `bgcolor` of a text that has been taken apart, which would hide letters of its own colour.
bool is_backdrop(const Picture& member, const Picture& holder) {
  const auto* group = std::get_if<vm::Group>(&holder.shape);
  return group && group->form == vm::Group::Form::Text && member.is<vm::Freeform>() &&
         member.style.layer < 0;
}

/// A gradient spans a formula, or text that has been taken apart, as it does any other text.
void spread_gradient(const Call& call, Paint Style::*paint) {
  vm::Scene& scene = call.machine.scene;
  Picture& holder = call.picture(0);
  const Box whole = vm::bounds_in(scene, holder, holder);
  for (Picture* glyph : styled_pictures(scene, holder, call.word)) {
    if (is_backdrop(*glyph, holder)) continue;
    glyph->style.*paint =
        carried(holder.style.*paint, whole, vm::to_transform(vm::placement_in(holder, *glyph)));
  }
}

/// Each member is set as if by itself, so that its own type's REPLACE runs and its LET ends.
void style_members(const Call& call) {
  vm::Machine& machine = call.machine;
  Picture& holder = call.picture(0);
  if (group_keeps(call.word) && holder.is<vm::Group>()) return;
  vm::Reference& attribute = machine.attribute(std::string(call.word));
  for (Picture* member : machine.scene.reach(holder, vm::Scene::Reach::Collections)) {
    if (member == &holder || member->is<vm::Collection>()) continue;
    if (!is_backdrop(*member, holder) || !lang::is_one_of(call.word, "FILL STROKE"))
      machine.set(attribute, member, call[1]);
  }
  const auto* group = std::get_if<vm::Group>(&holder.shape);
  if (group && group->form != vm::Group::Form::Plain && call[1].to<vm::GradientObject>())
    spread_gradient(call, call.word == "FILL" ? &Style::fill : &Style::stroke);
}

/// What holds other pictures reads as its first member does.
template <typename Read, typename Write>
Library::Entry add(Library& library, const std::string& word, Read read, Write write) {
  return library
      .attribute(word + " of P.0",
                 [=](const Call& call) -> Value {
                   Picture* picture = &call.picture(0);
                   if (picture->holds_members()) {
                     const std::vector<Picture*> members =
                         styled_pictures(call.machine.scene, *picture, call.word);
                     if (!members.empty()) picture = members[0];
                   }
                   return read(call, *picture);
                 })
      .set_by([=](const Call& call) {
        Picture& picture = call.picture(0);
        write(call, picture);
        if (picture.holds_members()) style_members(call);
      });
}

/// One that is a field of the style itself.
template <typename Field, typename Read, typename Parse>
Library::Entry add_field(Library& library, const std::string& word, Field Style::*field, Read read,
                         Parse parse) {
  return add(
      library, word,
      [=](const Call& call, const Picture& picture) { return read(call, picture.style.*field); },
      [=](const Call& call, Picture& picture) { picture.style.*field = parse(call); });
}

/// One that is a field of the style's pen or finish.
template <typename Part, typename Field, typename Read, typename Parse>
Library::Entry add_field(Library& library, const std::string& word, Field Part::*field, Read read,
                         Parse parse) {
  const auto part =
      std::get<std::shared_ptr<const Part> Style::*>(std::tuple(&Style::pen, &Style::finish));
  return add(
      library, word,
      [=](const Call& call, const Picture& picture) {
        return read(call, vm::settings(picture.style.*part).*field);
      },
      [=](const Call& call, Picture& picture) {
        vm::change_setting(picture.style.*part, field, parse(call));
      });
}

double depth(const Call& call) {
  if (call.finite(1) <= -1)
    vm::fail_kind(call[1], call.word, "a number above -1, where the camera is");
  return call.finite(1);
}

template <typename Owner>
Library::Entry add_number(Library& library, const std::string& word, double Owner::*field,
                          double (*parse)(const Call&) = new_number) {
  return add_field(
             library, word, field, [](const Call&, double number) { return number; }, parse)
      .gives(Kind::Number);
}

template <typename Field>
Value chosen(const Call& call, std::string_view names, Field value) {
  return text_value(call, lang::split_words(names).at(static_cast<std::size_t>(value)));
}

template <typename Part, typename Field>
void add_choice(Library& library, const std::string& word, Field Part::*field,
                std::string_view names) {
  add_field(
      library, word, field,
      [names](const Call& call, Field value) { return chosen(call, names, value); },
      [names](const Call& call) { return static_cast<Field>(choice(call, 1, names)); })
      .gives(Kind::Text);
}

void add_link(Library& library, const std::string& word, Picture* Picture::*link) {
  add(
      library, word, [link](const Call&, const Picture& picture) -> Value { return picture.*link; },
      [link](const Call& call, Picture& picture) {
        picture.*link = call[1].is_none() ? nullptr : &call.picture(1);
      })
      .gives(Kind::Picture);
}

Value read_paint(const Call& call, const Paint& paint) {
  if (paint.gradient) return &call.machine.heap.make<vm::GradientObject>(paint.gradient);
  return paint.colour == Paint{}.colour ? text_value(call, "none") : Value(paint.colour);
}

Paint parse_paint(const Call& call) { return vm::to_paint(call[1], call.word); }

Value read_dashes(const Call& call, const std::vector<double>& dashes) {
  auto& list = call.machine.heap.make<vm::Aggregate>();
  list.items.assign(dashes.begin(), dashes.end());
  return &list;
}

std::vector<double> parse_dashes(const Call& call) {
  if (call[1].is_none()) return {};
  std::vector<double> lengths;
  for (const Value length :
       call[1].is_aggregate() ? call.list(1).items.copy() : std::vector{call[1]}) {
    if (lengths.emplace_back(vm::to_finite(length, call.word)) < 0)
      vm::fail_kind(length, call.word, "lengths of 0 or more");
  }
  if (std::ranges::count(lengths, 0) == std::ssize(lengths)) lengths.clear();
  return lengths;
}

void add_strokes(Library& library) {
  add_field(library, "STROKE", &Style::stroke, read_paint, parse_paint).gives(Kind::Scalar);
  add_number(library, "THICKNESS", &Style::thickness);
  add_number(library, "TRIMSTART", &Style::trim_start);
  add_number(library, "TRIMEND", &Style::trim_end);
  add_field(library, "DASH", &Pen::dashes, read_dashes, parse_dashes).gives(Kind::Aggregate);
  add_number(library, "DASHOFFSET", &Pen::dash_offset);
  add_choice(library, "LINECAP", &Pen::cap, vm::cap_names);
  add_choice(library, "LINEJOIN", &Pen::join, vm::join_names);
  add_number(library, "HEADSIZE", &Finish::head_size, new_size);
  add(
      library, "ARROWHEAD",
      [](const Call& call, const Picture& picture) {
        return chosen(call, vm::head_names, vm::heads_of(picture));
      },
      [](const Call& call, Picture& picture) {
        vm::change_setting(picture.style.finish, &Finish::heads,
                           static_cast<Finish::Heads>(choice(call, 1, vm::head_names)));
      })
      .gives(Kind::Text);
}

void add_effects(Library& library) {
  add_number(library, "OPACITY", &Style::opacity);
  add_number(library, "LAYER", &Style::layer);
  add_number(library, "DEPTH", &Finish::depth, depth);
  add_choice(library, "BLEND", &Finish::blend, vm::blend_names);
  add_number(library, "BLUR", &Finish::blur, new_size);
  add_field(
      library, "SHADOW", &Finish::shadow,
      [](const Call& call, Colour colour) { return read_paint(call, {colour}); },
      [](const Call& call) {
        return call[1].is_none() ? Paint{}.colour : vm::to_colour(call[1], call.word);
      })
      .gives(Kind::Scalar);
  add_field(
      library, "SHADOWOFFSET", &Finish::shadow_offset,
      [](const Call& call, Point offset) { return vm::make_pair(call.machine.heap, offset); },
      [](const Call& call) { return vm::to_pair(call[1], call.word); })
      .gives(Kind::Aggregate);
  add_number(library, "SHADOWBLUR", &Finish::shadow_blur, new_size);
  add_link(library, "CLIP", &Picture::clip);
  add_link(library, "MATTE", &Picture::matte);
}

}  // namespace

std::vector<Picture*> styled_pictures(vm::Scene& scene, Picture& picture, std::string_view word) {
  if (!group_keeps(word) &&
      !lang::is_one_of(word,
                       "FILL FILLRULE STROKE THICKNESS I DASH DASHOFFSET LINECAP LINEJOIN "
                       "ARROWHEAD HEADSIZE TRIMSTART TRIMEND _DRAWN"))
    return {};
  if (group_keeps(word) && picture.is<vm::Group>()) return {&picture};
  std::vector<Picture*> pictures = scene.reach(
      picture, group_keeps(word) ? vm::Scene::Reach::Collections : vm::Scene::Reach::Groups);
  std::erase_if(pictures, [&](const Picture* each) {
    return group_keeps(word) ? each->is<vm::Collection>() : each->holds_members();
  });
  return pictures;
}

void install_style(Library& library) {
  add_field(library, "FILL", &Style::fill, read_paint, parse_paint).gives(Kind::Scalar);
  add_choice(library, "FILLRULE", &Finish::even_odd, "nonzero evenodd");
  add_number(library, "I", &Style::intensity).keeps_points();
  add_number(library, "_DRAWN", &Style::drawn);
  add_strokes(library);
  add_effects(library);
}

}  // namespace appl::stdlib
