// Making terrains, and asking their heights.
#include "runtime/frame/land.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "stdlib/modules/space/terrain.hpp"

namespace appl::stdlib {
namespace {

Picture& make_terrain(const Call& call, std::size_t place) {
  auto terrain = std::make_unique<Terrain>();
  terrain->seed = static_cast<double>(call.machine.film.seed());
  return make_solid(call, std::move(terrain), place);
}

Value terrain_of_image(const Call& call, const Bitmap& image) {
  const std::shared_ptr<const Relief> relief = relief_of(image);
  call.machine.heap.charge(relief->heights.size() * sizeof(float));
  Picture& made = make_terrain(call, 2);
  made.change<Terrain>().shape = relief;
  made.change<Terrain>().proportion = 1.0 * image.size.height / image.size.width;
  return &made;
}

Value terrain_from(const Call& call) {
  if (!call[1].is_picture()) {
    return with_file(call, 1, [&](const std::string& content) {
      return terrain_of_image(call, *call.machine.host.decode_image(content));
    });
  }
  vm::Capturer capturer(call.machine.scene);
  capturer.add_alone(call.picture(1), false);
  if (capturer.nodes.size() != 1 || !capturer.nodes[0].image)
    vm::fail(fmt::format("a terrain can be made from an image, but this is a {}",
                         call.picture(1).lineage->name));
  call.machine.scene.set_hidden(call.picture(1), true);
  return terrain_of_image(call, *capturer.nodes[0].image);
}

void shape_terrain(const Call& call) {
  const vm::Items& rows = call.list(1).items;
  std::vector<float> heights;
  std::size_t columns = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    allow_stop();
    const vm::Items& own = vm::to_list(rows[row], "each row of a terrain").items;
    if (row == 0) columns = own.size();
    if (own.size() != columns)
      vm::fail(fmt::format("row {} of this terrain has {} heights, but its first has {}", row + 1,
                           own.size(), columns));
    for (const Value height : own) {
      if (!height.is_number() || !(std::abs(height.number()) < 1e15))
        vm::fail_kind(height, fmt::format("row {} of this terrain", row + 1),
                      "finite numbers for its heights");
      heights.push_back(static_cast<float>(height.number()));
    }
  }
  if (std::min(columns, rows.size()) < 2)
    vm::fail("a terrain needs two rows or more, of two heights or more");
  auto& terrain = changed_content<Terrain>(call);
  terrain.shape = relief_through(heights, columns);
  terrain.has_true_heights = true;
  terrain.proportion = static_cast<double>(rows.size() - 1) / static_cast<double>(columns - 1);
  call.machine.heap.charge(terrain.shape->heights.size() * sizeof(float));
}

Value altitude(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  if (!picture.to<Terrain>())
    vm::fail(fmt::format("ALTITUDE needs a terrain, but this is a {}", picture.lineage->name));
  call.machine.bindings.refresh(picture, vm::Geometry);
  const Solid::Form& form = solid_in(call).form(scene, picture);
  const Placing placing = vm::placing_of(picture) * scaling(form.size);
  if (std::abs(placing.x.y) + std::abs(placing.z.y) + std::hypot(placing.y.x, placing.y.z) >
      1e-9 * norm(placing.x))
    vm::fail("this terrain is tilted, so it has no one ALTITUDE at a place",
             "tilt a group that holds it");
  const Point own = inverse({placing.x.x, placing.x.z, placing.z.x, placing.z.z, placing.at.x,
                             placing.at.z})({call.finite(1), call.finite(2)});
  if (!(std::max(std::abs(own.x), std::abs(own.y)) <= 0.5 + 1e-12)) return {};
  return placing({0, height_at(*form.land, own.x, own.y), 0}).y;
}

}  // namespace

void install_terrain(Library& library) {
  library.kind(Terrain::description());
  library
      .maker("NEWTERRAIN P.0 at x,y = 0,0",
             [](const Call& call) -> Value { return &make_terrain(call, 1); })
      .constructs()
      .help(
          "Makes a fractal landscape in the x,z plane, with a WIDTH of 2 and an eighth of that for "
          "its\nHEIGHT. A gradient for its FILL colours it from the shore to the summit.");
  library.maker("NEWTERRAIN P.0 from $image at x,y = 0,0", terrain_from)
      .constructs()
      .help("Makes a landscape that is high where an image, or the file of one, is bright.");
  library.command("_DRAIN P.0",
                  [](const Call& call) { changed_content<Terrain>(call).water = Terrain::unset; });
  library.command("_SHAPETERRAIN P.0 through ROWS", shape_terrain);
  library
      .function("_SPANS(P.0)",
                [](const Call& call) {
                  const auto& terrain = content_of<Terrain>(call);
                  return vm::make_pair(call.machine.heap, {terrain.width, terrain.true_breadth()});
                })
      .gives(Kind::Aggregate);
  library.function("ALTITUDE(P.0, x, z)", altitude)
      .gives(Kind::Scalar)
      .help(
          "The y of a terrain's ground at a place, even under water; or NONE beyond its edge. All "
          "three\nare measured as its own X, Y and Z are.");
}

}  // namespace appl::stdlib
