// Shaders as values, and as the filters of pictures.
#include "stdlib/modules/pixels/compiler.hpp"

namespace appl::stdlib {
namespace {

Value paint_of(vm::Heap& heap, Shader shader) {
  heap.charge(shader.steps.size() * sizeof(Shader::Step));
  const auto is_opaque = [&](Shader::Register alpha) {
    return alpha >= 2 && alpha < shader.first_worked_out() && shader.constants[alpha - 2] == 1;
  };
  // What cannot run a shader, such as a line in a space, makes do with grey.
  const Colour grey{0.5F, 0.5F, 0.5F, is_opaque(shader.colour[3]) ? 1 : 0.99F};
  Gradient gradient{.colours = {grey, grey}, .placing = Transform{}};
  gradient.shading.shader = std::make_shared<const Shader>(std::move(shader));
  return &heap.make<vm::GradientObject>(std::make_shared<const Gradient>(std::move(gradient)));
}

const vm::GradientObject& shader_in(Value value, std::string_view user) {
  const auto* paint = value.to<vm::GradientObject>();
  if (!paint || !paint->gradient->shading) vm::fail_kind(value, user, "a shader or a filter");
  return *paint;
}

Value compiled(const Call& call) {
  Shader shader = shading::compile(call.machine, call[0]);
  shader.margin = extent(call, 1);
  return paint_of(call.machine.heap, std::move(shader));
}

Value live(const Call& call) {
  auto& paint = call.machine.apply(call[0], {}).as<vm::GradientObject>();
  paint.maker = call[0];
  paint.follower = call[1];
  return &paint;
}

/// As it is now.
Shader current(const Call& call, Value value) {
  const vm::GradientObject& paint = shader_in(value, "FILTERS");
  const Value fresh = paint.maker.is_none() ? value : call.machine.apply(paint.maker, {});
  return *shader_in(fresh, "FILTERS").gradient->shading.shader;
}

Shader after(const Shader& earlier, Shader later, int& length) {
  if (++length >= Shader::longest_chain)
    vm::fail(fmt::format("there can be at most {} filters in a row", Shader::longest_chain));
  later.before = std::make_shared<const Shader>(later.before ? after(earlier, *later.before, length)
                                                             : earlier);
  later.margin += earlier.margin;
  return later;
}

Value chained(const Call& call) {
  const std::vector<Value> all(call.list(0).items.begin(), call.list(0).items.end());
  if (all.empty()) vm::fail_kind(call[0], "FILTERS", "one filter or more");
  Shader whole = current(call, all[0]);
  int length = 0;
  for (const Shader* each = whole.before.get(); each; each = each->before.get()) ++length;
  for (const Value next : std::span(all).subspan(1))
    whole = after(whole, current(call, next), length);
  return paint_of(call.machine.heap, std::move(whole));
}

Value outside_filter(const Call& /*call*/) {
  vm::fail("UNFILTERED can be used only in a shader, at places that depend on its x and y",
           "as in FILTER of P.0 = SHADER(@(x, y) UNFILTERED(-x, y))");
}

}  // namespace

void install_shaders(Library& library) {
  static const vm::Attribute filter{.word = "FILTER",
                                    .key = "filter",
                                    .access = vm::field<&vm::Finish::filter>(),
                                    .jumps = true,
                                    .of_whole = true,
                                    .takes_shader = true,
                                    .help =
                                        "A shader that a picture is seen through, such as "
                                        "BLOCKS(0.05), or NONE. A group is filtered as one."};
  library.style(filter);
  library.function("_COMPILED(@f, margin)", compiled).gives(Kind::Scalar);
  library.function("_LIVE(@maker, @follower)", live).gives(Kind::Scalar);
  library.function("_CHAINED(ALL)", chained).gives(Kind::Scalar);
  library.function("_UNFILTEREDBLOCK(x, y, side)", outside_filter).gives(Kind::Scalar);
  library.function("UNFILTERED(x, y, blur = 0, floor = 0)", outside_filter)
      .gives(Kind::Scalar)
      .help(
          "In a FILTER or a REPAINT: the colour that the picture has at a place in its own "
          "coordinates. It can\nbe blurred first, and have only what is brighter than a floor. "
          "Those two are the same everywhere.");
}

}  // namespace appl::stdlib
