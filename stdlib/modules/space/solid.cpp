#include "stdlib/modules/space/solid.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/model_file.hpp"
#include "stdlib/modules/space/staging.hpp"
#include "stdlib/modules/space/sweeping.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

/// By Gauss's theorem, with a flow straight out from the y axis. That gives what a closed mesh
/// holds, and what a lathe with open ends would.
double volume_within(const Mesh& mesh) {
  const bool is_about_axis = mesh.extent.low.x <= 0 && mesh.extent.high.x >= 0;
  const Triple centre = is_about_axis ? Triple{} : mesh.extent.centre();
  double sum = 0;
  for (const Mesh::Face& face : mesh.faces) {
    const Triple out = widened(mesh.points[face[0]]) + widened(mesh.points[face[1]]) +
                       widened(mesh.points[face[2]]) - centre * 3;
    sum += dot({out.x, 0, out.z}, face_normal(mesh, face));
  }
  return std::abs(sum) / 12;
}

/// Calls `visit(mesh, placing)` for each solid that the call's picture is or holds.
template <typename Visit>
void for_each_solid(const Call& call, Visit visit) {
  vm::Scene& scene = call.machine.scene;
  if (!call.picture(0).holds_members() && !dynamic_cast<Solid*>(&call.picture(0).content()))
    vm::fail(fmt::format("this {} is not a solid, so it has no {}", call.picture(0).lineage->name,
                         call.word),
             "it has an AREA and a LENGTH");
  const std::vector<Picture*> all = scene.reach(call.picture(0), vm::Scene::Reach::Groups);
  const std::unordered_set<const Picture*> spare = vm::stand_ins_among(scene, all);
  for (Picture* each : all) {
    auto* solid = dynamic_cast<Solid*>(&each->content());
    if (!solid || spare.contains(each)) continue;
    const Solid::Form& form = solid->form(scene, *each);
    visit(*form.mesh,
          vm::placing_in(*each, vm::coordinates_of(scene, call.picture(0))) * scaling(form.size));
  }
}

Value total_volume(const Call& call) {
  double sum = 0;
  for_each_solid(call, [&](const Mesh& mesh, const Placing& placing) {
    sum += volume_within(mesh) * std::abs(volume_of(placing));
  });
  return sum;
}

Value total_area(const Call& call) {
  double sum = 0;
  for_each_solid(call, [&](const Mesh& mesh, const Placing& placing) {
    for (const Mesh::Face& face : mesh.faces)
      sum += norm(for_normals(placing).direction(face_normal(mesh, face))) / 2;
  });
  return sum;
}

/// Up to so many of its points, from one on.
Value some_points(const Call& call) {
  const Solid::Form& form = solid_in(call).form(call.machine.scene, call.picture(0));
  const std::span<const Mesh::Vector> all = form.mesh->points;
  const auto rest = all.subspan(std::min(static_cast<std::size_t>(extent(call, 1)), all.size()));
  return aggregate_of(call.machine.heap,
                      rest.first(std::min(static_cast<std::size_t>(extent(call, 2)), rest.size())),
                      [&](const Mesh::Vector& point) {
                        return vm::make_triple(call.machine.heap,
                                               scaling(form.size)(widened(point)));
                      });
}

void tint_solid(const Call& call) {
  std::vector<Colour> colours;
  for (const Value colour : call.list(1).items)
    colours.push_back(vm::to_colour(colour, "a function for FILL"));
  if (colours.empty() && !solid_in(call).tints) return;
  solid_in(call).tints =
      colours.empty() ? nullptr : std::make_shared<const std::vector<Colour>>(std::move(colours));
  solid_in(call).forget();
}

}  // namespace

void Solid::dress(vm::Style& style, Colour /*ink*/) const {
  style.fill.colour = plain_solid_colour;
  style.thickness = 0.005;
}

const Solid::Form& Solid::form(vm::Scene& scene, Picture& picture) {
  const vm::Measuring measuring(scene);
  if (!has_news(scene, picture) && form_.mesh) return form_;
  form_ = {};
  Form built = build(scene, picture);
  untinted_digest_ = built.mesh->digest;
  if (tints && tints->size() == built.mesh->points.size()) {
    Mesh tinted = *built.mesh;
    tinted.colours = *tints;
    built.mesh = finished(std::move(tinted));
  }
  if (built.mesh.use_count() == 1) scene.heap.charge(bytes_of(*built.mesh));
  return form_ = std::move(built);
}

const Solid::Form& Solid::lined_form(vm::Scene& scene, Picture& picture) {
  if (!form(scene, picture).mesh->lines.empty()) return form_;
  Mesh lined = *form_.mesh;
  add_edges(lined);
  lined.lines.push_back(Mesh::pen_up);
  form_.mesh = finished(std::move(lined));
  return form_;
}

void Solid::set_texture(Picture* picture) {
  if (has_texture_) links_.pop_back();
  has_texture_ = picture != nullptr;
  if (picture) links_.push_back(picture);
}

void Solid::set_sources(std::span<Picture* const> pictures) {
  links_.erase(links_.begin(), links_.end() - (has_texture_ ? 1 : 0));
  links_.insert(links_.begin(), pictures.begin(), pictures.end());
}

/// Those that share a thing each answer for a part of it.
std::size_t Solid::held_bytes() const {
  return (form_.mesh ? bytes_of(*form_.mesh) / form_.mesh.use_count() : 0) +
         (tints ? tints->size() * sizeof(Colour) / tints.use_count() : 0) +
         (image ? image->pixels.size() * sizeof(std::uint32_t) / image.use_count() : 0);
}

std::shared_ptr<const Path> Solid::outline(vm::Scene& scene, Picture& picture) {
  std::vector<Point> points;
  for_each_corner(scene, picture, [&](Triple corner) { points.push_back({corner.x, corner.y}); });
  return hull_of(std::move(points));
}

Ball Solid::ball(vm::Scene& scene, Picture& picture, double /*enough*/) {
  const auto& [mesh, size, land] = form(scene, picture);
  if (mesh->extent.empty()) return {};
  const Placing sizing = scaling(size);
  return {sizing(mesh->extent.centre()),
          std::min(norm(sizing(mesh->extent.size())) / 2,
                   mesh->radius * std::max({size.x, size.y, size.z}))};
}

void Solid::for_each_corner(vm::Scene& scene, Picture& picture,
                            const std::function<void(Triple)>& visit) {
  const auto [mesh, size, land] = form(scene, picture);
  for (const Mesh::Vector& point : mesh->points)
    visit({point[0] * size.x, point[1] * size.y, point[2] * size.z});
}

void Solid::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                    float opacity) {
  capturer.add_stretched(placed, [&] {
    capturer.nodes.push_back(
        showing({vm::id_of(picture, vm::Piece::Body), to_similarity(placed), opacity},
                staged_alone(capturer.detail(), picture, capturer.own_gauge(picture))));
  });
}

void Solid::record(vm::Record& record) {
  std::vector<Picture*> pictures(sources().begin(), sources().end());
  auto count = static_cast<double>(pictures.size());
  record.number("sources", count, 0);
  for (std::size_t at = 0; static_cast<double>(at) < count; ++at) {
    if (at == pictures.size()) pictures.emplace_back();
    record.picture(fmt::format("source{}", at + 1).c_str(), pictures[at]);
  }
  set_sources(pictures);

  double images = !image ? 0 : image_has_alpha ? 2 : 1;
  record.number("imageUse", images, 0);
  if (images > 0) record.image("image", image);
  image_has_alpha = images > 1;

  double is_tinted = tints ? 1 : 0;
  record.number("tinted", is_tinted, 0);
  if (is_tinted == 0) return;
  const std::vector<Colour> colours = tints ? *tints : std::vector<Colour>();
  std::shared_ptr<const Mesh> holder =
      finished({.points = std::vector<Mesh::Vector>(colours.size()), .colours = colours});
  record.mesh("tints", holder);
  if (record.is_reading()) tints = std::make_shared<const std::vector<Colour>>(holder->colours);
}

const vm::ContentKind& Moulded::description() {
  static const vm::ContentKind kind = solid_kind<Moulded>("mesh", "SOLID MESH", {});
  return kind;
}

void Moulded::record(vm::Record& record) {
  Solid::record(record);
  record.mesh("mesh", mesh);
}

const vm::Attribute& texture_row() {
  static const vm::Attribute row{
      .word = "TEXTURE",
      .key = "texture",
      .access = {
          [](const Picture& picture) -> vm::Setting { return picture.to<Solid>()->texture(); },
          [](Picture& picture, vm::Setting setting) {
            static_cast<Solid&>(picture.content()).set_texture(std::get<Picture*>(setting));
          },
          static_cast<Picture*>(nullptr)},
      .help =
          "An image, or any flat picture, that is wrapped round a solid over its FILL. Hide "
          "that\npicture unless it should be drawn too."};
  return row;
}

vm::Attribute sides_row(vm::Access access, double least) {
  return {.word = "SIDES",
          .key = "sides",
          .access = std::move(access),
          .least = least,
          .most = most_sides,
          .writes = vm::Outline,
          .help =
              "How finely a round solid or a surface is made: the faces round it, or along each of "
              "its sides.\nUntil it is set, a round solid is drawn with as many as its size on the "
              "screen needs."};
}

Solid& solid_in(const Call& call) {
  content_of<Solid>(call);
  return static_cast<Solid&>(call.picture(0).content());
}

Picture& make_solid(const Call& call, std::unique_ptr<Solid> solid, std::size_t place) {
  return call.machine.scene.make_in(
      call.machine.context(), std::unique_ptr<vm::Content>(std::move(solid)), call.point(place));
}

/// By Andrew's monotone chain.
std::shared_ptr<const Path> hull_of(std::vector<Point> points) {
  sort_stoppably(points,
                 [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  std::vector<Point> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull.end()[-2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    if (points.size() > 1) hull.pop_back();
    std::ranges::reverse(points);
  }
  return std::make_shared<const Path>(polyline_path(hull, true));
}

void install_solids(Library& library) {
  const vm::Facets shape = vm::Turn | vm::Outline | vm::Tilt;
  library.attribute("VOLUME of P.0", total_volume)
      .gives(Kind::Number)
      .reads(shape)
      .help("What a solid's faces enclose, or those of all the solids in a group.");
  library.attribute("SURFACEAREA of P.0", total_area)
      .gives(Kind::Number)
      .reads(shape)
      .help("The area of a solid's faces, or of all the solids in a group.");
  // A LET of this brings a solid up to date whenever its shape is read, and once in each frame.
  library.attribute("_UPKEEP of P.0", [](const Call&) { return Value(); })
      .writes(vm::Outline)
      .set_by([](const Call&) {});
  library
      .attribute("_FORM of P.0",
                 [](const Call& call) {
                   Solid& solid = solid_in(call);
                   const auto [mesh, size, land] = solid.form(call.machine.scene, call.picture(0));
                   return text_value(call, fmt::format("{} {} {} {}", solid.untinted_digest(),
                                                       size.x, size.y, size.z));
                 })
      .reads(vm::Outline);
  library.function("_SOMEPOINTS(P.0, first, count)", some_points).gives(Kind::Aggregate);
  library.command("_TINT P.0 with COLOURS", tint_solid);
  library.function("_ISFUNCTION($value)", [](const Call& call) {
    return Value::truth(call[0].to<vm::Closure>() || call[0].to<vm::Reference>());
  });
}

}  // namespace appl::stdlib
