// Turns the pictures of a space into props and lights.
#include "stdlib/modules/space/staging.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/lens.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/modules/space/terrain.hpp"

namespace appl::stdlib {
namespace {

constexpr std::size_t most_lights = 32;

/// A key from the upper left, a cool fill from the right, and a rim from behind.
std::vector<Light> studio_lights(bool casts) {
  return {{{-0.5, 0.75, 0.62}, {0.82, 0.79, 0.74}, true, true, casts},
          {{0.75, -0.1, 0.5}, {0.15, 0.17, 0.21}, true, true},
          {{0.55, 0.5, -0.75}, {0.3, 0.3, 0.33}, true, true}};
}

/// A low sun and a blue sky, which show the shape of land and do not turn with the eye.
std::vector<Light> daylight(bool casts) {
  return {{{-0.8, 0.5, 0.25}, {1.15, 1.05, 0.88}, true, false, casts},
          {{0.7, 0.6, 0.4}, {0.15, 0.21, 0.32}}};
}

/// The name of the first that it has of the effects which need a flat picture; or null.
const char* flat_effect_of(const Picture& picture) {
  const vm::Finish& finish = vm::settings(picture.style.finish);
  if (picture.clip) return "CLIP";
  if (picture.matte) return "MATTE";
  if (finish.blend != Blend::Normal) return "BLEND";
  if (finish.blur > 0) return "BLUR";
  if (finish.filter.gradient) return "FILTER";
  return finish.shadow.alpha > 0 ? "SHADOW" : nullptr;
}

class Stager {
public:
  /// What a picture has from those that hold it.
  struct Setting {
    Placing placing{};
    double pen_scale = 1;
    float opacity = 1;
    std::uint64_t instance = 0;  ///< The picture that shows it again, if one does.
    double cutoff = 0;
    bool is_reused = false;
  };

  Stager(vm::Detail& detail, const World& world, const vm::Gauge& gauge)
      : detail_(detail),
        scene_(detail.scene),
        world_(world),
        outer_gauge_(gauge),
        gauge_(gauge.through(world.own_view)),
        space_{world.own_view,
               {},
               world.ambient,
               world.fog,
               world.fog_colour,
               {},
               world.xray == World::Xray::Facets} {}

  void add_members(Picture& holder, const Setting& setting) {
    const vm::DataPath path(holder, above_);
    const vm::DataPath* const above = std::exchange(above_, &path);
    const vm::Gauge gauge = gauge_for(setting);
    detail_.for_each_shown(holder, gauge, [&](Picture& member, float share) {
      add(member, holder, gauge, setting, share);
    });
    above_ = above;
  }

  void add_solid(Solid& solid, Picture& picture, Prop prop) {
    const vm::Style& style = picture.style;
    const vm::Finish& finish = vm::settings(style.finish);
    const bool is_stroked = style.stroke.visible() && style.thickness > 0;
    // Its lines would show it if it changed its sides.
    const auto& [mesh, size, land] =
        is_stroked ? solid.lined_form(scene_, picture) : fitted(solid, picture, prop.placing);
    if (mesh->faces.size() > most_faces_) {
      most_faces_ = mesh->faces.size();
      heaviest_ = &picture;
    }
    if ((triangles_ += mesh->faces.size()) > most_triangles)
      vm::fail(fmt::format("this space has more than {} triangles; {} has the most, with {}",
                           most_triangles, scene_.name_of(*heaviest_), most_faces_),
               "give its solids fewer SIDES");
    prop.mesh = mesh;
    prop.placing = prop.placing * scaling(size);
    prop.fill = vm::dimmed(style.fill, style.intensity).colour;
    prop.stroke =
        vm::dimmed(style.stroke.gradient ? Paint{style.stroke.gradient->colours[0]} : style.stroke,
                   style.intensity)
            .colour;
    prop.thickness = style.thickness;
    prop.pen = style.pen;
    prop.is_outlined = finish.is_outlined;
    prop.shading = finish.shading;
    prop.shine = finish.shine;
    prop.first_share = style.trim_start;
    prop.last_share =
        std::lerp(style.trim_start, style.trim_end, std::clamp(style.drawn, 0.0, 1.0));
    prop.image = solid.image;
    prop.image_has_alpha = solid.image_has_alpha;
    if (const auto* terrain = land ? picture.to<Terrain>() : nullptr) {
      prop.land = terrain->dressed(*land, style);
      space_.fog += prop.opacity * terrain->haze / std::max(norm(prop.placing.x), 1e-12);
    }
    add_decal(solid, style, prop);
    space_.props.push_back(std::move(prop));
  }

  /// `holds` says whether the space has a picture of a kind, even one that is not shown.
  Space finish(const std::function<bool(const vm::ContentKind&)>& holds) {
    if (space_.lights.empty() && !detail_.survey && !holds(Lamp::description())) {
      const bool is_outdoors =
          std::ranges::any_of(space_.props,
                              [](const Prop& prop) { return prop.land != nullptr; }) ||
          holds(Terrain::description());
      space_.lights = (is_outdoors ? daylight : studio_lights)(world_.has_shadows);
    }
    return std::move(space_);
  }

private:
  [[nodiscard]] vm::Gauge gauge_for(const Setting& setting) const {
    vm::Gauge gauge = gauge_.within(setting.placing, setting.pen_scale);
    gauge.cutoff = setting.cutoff;
    return gauge;
  }

  const Solid::Form& fitted(Solid& solid, Picture& picture, const Placing& placing) {
    const Ball ball = solid.ball(scene_, picture, Box::far);
    const double scale = stretch_of(placing);
    return solid.fitted_form(
        scene_, picture,
        scale * gauge_.pixels_per_unit({placing(ball.centre), ball.radius * scale}));
  }

  /// The gauge is for the frame.
  void add(Picture& picture, const Picture& frame, const vm::Gauge& gauge, Setting setting,
           float share) {
    if (picture.style.opacity <= 0 || picture.placement().scale == 0) return;
    if (detail_.survey && picture.content().is_solid() && picture.content().links().empty()) return;
    if (setting.instance != 0 && ++repeated_ > vm::max_instanced) vm::fail_too_many_instanced();
    if ((setting.opacity *= share * detail_.share_of(picture, frame, gauge)) <= 0) return;
    setting.cutoff = vm::cutoff_of(picture.style, setting.cutoff);
    setting.is_reused = setting.is_reused || vm::settings(picture.style.finish).is_reused;
    const vm::Placement flat = vm::placement_in(picture, frame);
    const Placing outer =
        std::exchange(setting.placing, setting.placing * vm::placing_in(picture, frame));
    setting.pen_scale *= std::abs(flat.scale);
    setting.opacity *= static_cast<float>(std::min(picture.style.opacity, 1.0));
    Prop prop{setting.instance != 0 ? setting.instance : picture.id,
              setting.placing,
              setting.opacity,
              vm::settings(picture.stance()).faces_eye || picture.is_point(),
              vm::settings(picture.style.finish).fixed_thickness,
              setting.pen_scale,
              setting.instance != 0 ? picture.id : 0};
    if (prop.faces_eye) {
      const double size = std::cbrt(std::abs(volume_of(outer)));
      prop.placing = scaling({size, size, size}) * vm::placing_of(picture);
      prop.placing.at = setting.placing.at;
      setting.placing = undone(Lens(space_.view).to_seen) * prop.placing;
      setting.placing.at = prop.placing.at;
    }
    if (is_sheet(picture)) return add_sheet(picture, setting, std::move(prop));
    if (const char* effect = flat_effect_of(picture); effect && vm::has_depth(scene_, picture))
      vm::fail(
          fmt::format("this {} is not flat, so it can have no {}", picture.lineage->name, effect),
          "give that to its space");
    if (const auto* lamp = picture.to<Lamp>()) return add_light(*lamp, picture, outer, setting);
    if (picture.is_group()) {
      add_linked(picture, setting);
      return add_members(picture, setting);
    }
    const Point anchor = vm::outline_placement(scene_, picture, picture).at;
    prop.placing = prop.placing * Placing{.at = {anchor.x, anchor.y, 0}};
    if (auto* solid = dynamic_cast<Solid*>(&picture.content()))
      return add_solid(*solid, picture, std::move(prop));
    add_course(picture.style, picture.content().course(scene_, picture), std::move(prop),
               space_.props);
  }

  /// Whether all of it can be drawn as it is outside a space, and then laid in its plane.
  bool is_sheet(Picture& picture) {
    if (picture.is_space()) return true;
    if (vm::has_depth(scene_, picture)) return false;
    if (!picture.is_group() || flat_effect_of(picture)) return true;
    if (vm::settings(picture.style.finish).is_reused) return true;
    // A member that asks for something of its own must be a prop of its own.
    const auto is_apart = [&](const Picture* each) {
      const vm::Finish& finish = vm::settings(each->style.finish);
      return finish.is_reused ||
             (each->has_ink() &&
              finish.fixed_thickness != vm::settings(picture.style.finish).fixed_thickness);
    };
    return vm::shown_links(picture).empty() &&
           std::ranges::none_of(scene_.reach(picture, vm::Scene::Reach::Flat), is_apart);
  }

  void add_sheet(Picture& picture, Setting setting, Prop prop) {
    setting.placing.z = {};
    vm::Capturer capturer(detail_, gauge_for(setting));
    capturer.skims = detail_.survey && !setting.is_reused;
    capturer.add_alone(picture, true);
    prop.nodes = std::move(capturer.nodes);
    const bool is_card = vm::settings(picture.style.finish).is_reused ||
                         (setting.is_reused && is_costly(prop.nodes));
    if (detail_.survey && !is_card) return;
    prop.area = reach_of(prop.nodes);
    if (prop.area.empty()) return;
    if (is_card && outer_gauge_.to_screen())
      return add_card(detail_, world_, outer_gauge_, std::move(prop), space_.props);
    space_.props.push_back(std::move(prop));
  }

  void add_linked(Picture& picture, Setting setting) {
    if (setting.instance == 0) setting.instance = picture.id;
    setting.opacity *= static_cast<float>(std::clamp(picture.style.drawn, 0.0, 1.0));
    for (Picture* linked : vm::shown_links(picture)) {
      const vm::Measuring measuring(scene_);
      Setting shifted = setting;
      shifted.placing = setting.placing * Placing{.at = vm::triple_of(scene_, *linked) * -1};
      const vm::Gauge gauge = gauge_for(shifted);
      for (Picture* each : linked->is_collection()
                               ? scene_.reach(*linked, vm::Scene::Reach::Collections)
                               : std::vector{linked}) {
        if (!each->is_collection())
          add(*each, vm::coordinates_of(scene_, *linked), gauge, shifted, 1);
      }
    }
  }

  void add_light(const Lamp& lamp, Picture& picture, const Placing& outer, const Setting& setting) {
    if (space_.lights.size() == most_lights)
      vm::fail(fmt::format("a space may have at most {} lights, and {} is one too many",
                           most_lights, scene_.name_of(picture)));
    const auto [red, green, blue, alpha] = picture.style.fill.colour;
    const double power = std::max(
        picture.style.intensity * alpha * setting.opacity * std::min(picture.style.drawn, 1.0),
        0.0);
    space_.lights.push_back({lamp.is_distant ? setting.placing.at - outer.at : setting.placing.at,
                             Triple{light_of(red), light_of(green), light_of(blue)} * power,
                             lamp.is_distant, false, lamp.casts && world_.has_shadows,
                             lamp.falloff});
  }

  /// All of it is in view, and it is about as large as it would be if it were unwrapped.
  vm::Gauge gauge_of_texture(Picture& texture, const Prop& prop) {
    constexpr double most_pixels = 2048;
    if (!scene_.needs_survey || gauge_.is_blind()) return {};
    const Ball own = vm::Sizer(scene_).ball_of(texture, vm::coordinates_of(scene_, texture));
    const double pixels = 3 * gauge_.pixels_across({prop.placing(prop.mesh->extent.centre()),
                                                    prop.mesh->radius * stretch_of(prop.placing)});
    if (!std::isnormal(own.radius) || own.empty()) return {};
    vm::Gauge gauge = vm::Gauge(CanvasSize{2, 2})
                          .widened(Box::far)
                          .within({.scale = std::min(pixels, most_pixels) / (2 * own.radius)});
    gauge.cutoff = 0;
    return gauge;
  }

  /// A gradient is wrapped round it as a texture is.
  void add_decal(const Solid& solid, const vm::Style& style, Prop& prop) {
    if (Picture* texture = solid.texture()) {
      const vm::Measuring measuring(scene_);
      vm::Capturer capturer(detail_, gauge_of_texture(*texture, prop));
      capturer.add_linked(*texture);
      prop.nodes = std::move(capturer.nodes);
      for_each_leaf(prop.nodes, {}, [&](const Node& shape, const Transform& transform) {
        prop.area.include(bounds(*own_path(shape), transform));
      });
      if (!std::isnormal(prop.area.size().x * prop.area.size().y)) prop.nodes.clear();
    }
    if (!style.fill.gradient || prop.land) return;
    if (prop.nodes.empty()) prop.area = {{0, 0}, {1, 1}};
    prop.nodes.insert(prop.nodes.begin(),
                      {.path = std::make_shared<const Path>(box_path(prop.area)),
                       .fill = vm::dimmed(style.fill, style.intensity)});
    if (std::ranges::any_of(style.fill.gradient->colours,
                            [](Colour colour) { return colour.alpha < 1; }))
      prop.fill.alpha = 0;
  }

  vm::Detail& detail_;
  vm::Scene& scene_;
  const World& world_;
  vm::Gauge outer_gauge_, gauge_;
  const vm::DataPath* above_ = nullptr;
  Space space_;
  std::size_t triangles_ = 0;
  Picture* heaviest_ = nullptr;
  std::size_t most_faces_ = 0;  ///< Of that.
  std::size_t repeated_ = 0;
};

}  // namespace

Space staged(vm::Detail& detail, Picture& space, const vm::Gauge& gauge) {
  vm::Scene& scene = detail.scene;
  const World& world = *space.to<World>();
  if (world.own_view.eye == world.own_view.target)
    vm::fail("this space's EYE is at its TARGET, so it looks nowhere");
  const vm::Measuring measuring(scene);
  Stager stager(detail, world, gauge);
  stager.add_members(
      space, {.cutoff = gauge.cutoff, .is_reused = vm::settings(space.style.finish).is_reused});
  return stager.finish([&](const vm::ContentKind& kind) {
    return scene.solid_kinds_made.contains(&kind) &&
           std::ranges::any_of(
               scene.reach(space, vm::Scene::Reach::Groups), [&](const Picture* each) {
                 return &each->content().kind() == &kind && vm::space_round(scene, *each) == &space;
               });
  });
}

Space staged_alone(vm::Detail& detail, Picture& solid, const vm::Gauge& gauge) {
  const World world;
  Stager stager(detail, world, gauge);
  const vm::Stance& stance = vm::settings(solid.stance());
  const Orientation spin = turn_around({0, 0, 1}, solid.placement().angle);
  // Its node has its ANGLE already.
  const Placing turned =
      undone(to_placing(spin)) * to_placing(stance.tilt * spin) * scaling({1, 1, stance.scale_z});
  stager.add_solid(static_cast<Solid&>(solid.content()), solid, {solid.id, turned});
  return stager.finish([](const vm::ContentKind& /*kind*/) { return false; });
}

}  // namespace appl::stdlib
