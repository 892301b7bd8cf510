#include "runtime/picture/capture.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stretching.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::vm {
namespace {

void put_in_order(std::vector<Picture*>& pictures) {
  std::ranges::stable_sort(pictures, {}, [](const Picture* picture) {
    return std::pair(picture->style.layer, -settings(picture->style.finish).depth);
  });
}

bool has_effects(const Picture& picture) {
  if (picture.clip || picture.matte) return true;
  const Finish* finish = picture.style.finish.get();
  return finish && (finish->blend != Blend::Normal || finish->blur > 0 ||
                    finish->shadow.alpha > 0 || finish->filter.gradient);
}

std::shared_ptr<const Effects> shared(const Effects& effects) {
  return effects == Effects{} ? nullptr : std::make_shared<const Effects>(effects);
}

/// The one shape that a clip comes to, if it does. That is quicker to draw than a matte.
Picture* sole_shape(Picture& clip) {
  if (clip.clip || clip.is_space()) return nullptr;
  if (clip.has_ink()) return clip.holds_members() ? nullptr : &clip;
  const Items& members = clip.members().items;
  Picture* only = members.size() == 1 ? &members[0].as<Picture>() : nullptr;
  return only && !only->holds_members() && !only->clip && gives_way_at(*only) == Box::far ? only
                                                                                          : nullptr;
}

}  // namespace

void Capturer::add_screen(Picture& screen) {
  const DataPath path(screen, nullptr);
  above_ = &path;
  const std::vector<Picture*> members = drawn_by(scene, screen);
  nodes.reserve(members.size());
  const std::optional<Placement> level = camera_view(scene, 0);
  const bool viewed = &screen == &scene.screen() && level != Placement{};
  const Gauge canvas = &screen == &scene.screen() ? gauge_.heeding(scene.camera()) : gauge_;
  gauge_ = canvas;
  Placement gauged;
  for (Picture* picture : members) {
    if (!viewed) {
      add(*picture, scene.system_origin());
      continue;
    }
    const double depth = settings(picture->style.finish).depth;
    const std::optional<Placement> view = depth == 0 ? level : camera_view(scene, depth);
    if (!view) continue;
    const std::size_t at = nodes.size();
    stretch_.matrix = view->matrix;
    if (gauged != *view) gauge_ = canvas.within(gauged = *view);
    add(*picture, scene.system_origin());
    if (at < nodes.size()) nodes[at].transform = to_similarity(*view) * nodes[at].transform;
  }
  above_ = nullptr;
}

void Capturer::add(Picture& picture, const Picture& frame, float share) {
  if ((picture.style.opacity <= 0 && !silhouettes_) || picture.placement().scale == 0) return;
  if (skims && !picture.is_group() && !picture.clip && !picture.matte &&
      picture.content().links().empty())
    return;
  const auto opacity = silhouettes_ ? 1
                                    : static_cast<float>(std::min(picture.style.opacity, 1.0)) *
                                          share * detail_.share_of(picture, frame, gauge_);
  if (opacity <= 0 || (silhouettes_ && share < 1)) return;
  if (has_effects(picture) && !picture.content().has_own_effects())
    return add_with_effects(picture, frame, opacity);
  add_plainly(picture, frame, opacity);
}

void Capturer::add_alone(Picture& picture, bool with_effects) {
  if (with_effects && has_effects(picture) && !picture.content().has_own_effects())
    return add_with_effects(picture, picture, 1);
  add_plainly(picture, picture, 1);
}

Placement Capturer::stretched(const Placement& placement) const {
  return stretch_.is_stretched() ? compose(stretch_, placement) : placement;
}

void Capturer::add_plainly(Picture& picture, const Picture& frame, float opacity) {
  const Placement placed = stretched(own_placement_ = outline_placement(scene, picture, frame));
  if (stretches && placed.is_stretched()) (*stretches)[picture.id] = placed.matrix;
  if (!silhouettes_ || picture.is_group())
    return picture.content().capture(*this, picture, placed, opacity);
  add_stretched(placed, [&] {
    nodes.push_back({.id = id_of(picture, Piece::Body),
                     .transform = to_similarity(placed),
                     .even_odd = settings(picture.style.finish).even_odd,
                     .path = outline_of(scene, picture),
                     .fill = {Colour{}}});
  });
}

void Capturer::add_stretched(const Placement& placed, const std::function<void()>& add_tree) {
  const std::size_t at = nodes.size();
  add_tree();
  if (!placed.is_stretched() || at == nodes.size()) return;
  const std::vector<Node> tree(nodes.begin() + static_cast<std::ptrdiff_t>(at), nodes.end());
  nodes.resize(at);
  appl::add_stretched(tree, placed.matrix, nodes);
}

void Capturer::add_group(Picture& group, const Placement& placed, float opacity) {
  const DataPath path(group, above_);
  const DataPath* const above = std::exchange(above_, &path);
  const Placement outer = std::exchange(stretch_, {.matrix = placed.matrix});
  const Gauge outer_gauge = std::exchange(gauge_, own_gauge(group));
  // What has no outline for DRAW to trace fades in.
  if (group.has_ink()) opacity *= static_cast<float>(std::clamp(group.style.drawn, 0.0, 1.0));
  Node whole{id_of(group, Piece::Whole), to_similarity(placed), opacity};
  const Finish& finish = settings(group.style.finish);
  whole.effects = shared(
      {.tiled = finish.tiled && group.members().items.size() > 1, .isolated = finish.isolated});
  add_group_node(nodes, std::move(whole), [&] {
    auto& content = static_cast<Group&>(group.content());
    if (!stretch_.is_stretched() || !shown_links(group).empty()) {
      content.capture_ink(*this, group);
    } else if (content.has_ink()) {
      add_stretched(stretch_, [&] {
        add_group_node(nodes, {id_of(group, Piece::Body)},
                       [&] { content.capture_ink(*this, group); });
      });
    }
    detail_.for_each_shown(group, gauge_,
                           [&](Picture& member, float share) { add(member, group, share); });
  });
  gauge_ = outer_gauge;
  stretch_ = outer;
  above_ = above;
}

void Capturer::add_linked(Picture& linked) {
  add_again(linked, coordinates_of(scene, linked), link_placement(scene, linked));
}

/// For a link, a clip or a matte, which count even when they are hidden. `placed` only shifts.
void Capturer::add_again(Picture& picture, const Picture& frame, const Placement& placed) {
  if (++repeated_ > max_instanced) fail_too_many_instanced();
  const std::size_t at = nodes.size();
  const Gauge outer_gauge = std::exchange(gauge_, gauge_.within(placed));
  add_group_node(nodes, {id_of(picture, Piece::Whole), to_similarity(stretched(placed))}, [&] {
    if (!picture.is_collection()) return add(picture, frame);
    for (Picture* member : members_in_order(scene, picture)) add(*member, frame);
  });
  gauge_ = outer_gauge;
  repeated_ += nodes.size() - at;
}

/// In the order of CSS: blur and shadow, clip, matte, and then opacity and blending.
void Capturer::add_with_effects(Picture& picture, const Picture& frame, float opacity) {
  const std::uint64_t id = id_of(picture, Piece::Whole);
  const auto add_cut = [&](Picture* by, bool silhouette, Node group, Blend blend,
                           const auto& add_inside) {
    group.effects = shared({.blend = blend,
                            .matted = by != nullptr,
                            .by_luminance = by && !silhouette && !silhouettes_ &&
                                            settings(picture.style.finish).matte_by_luminance});
    add_group_node(nodes, std::move(group), [&] {
      if (by) {
        if (std::ranges::count(being_cut_, &picture) > 0)
          fail("this picture is part of its own CLIP or MATTE");
        being_cut_.push_back(&picture);
        const bool before = std::exchange(silhouettes_, silhouettes_ || silhouette);
        add_again(*by, frame, {});
        silhouettes_ = before;
        being_cut_.pop_back();
      }
      add_inside();
    });
  };
  Node clipped{id};
  Picture* clip = picture.clip;
  if (Picture* shape = clip ? sole_shape(*clip) : nullptr) {
    clipped.path = transformed(outlines_in(scene, *shape, frame), stretch_.matrix);
    clipped.even_odd = settings(shape->style.finish).even_odd;
    clip = nullptr;
  }
  add_cut(
      picture.matte, false, {.id = id, .opacity = opacity}, settings(picture.style.finish).blend,
      [&] { add_cut(clip, true, clipped, Blend::Normal, [&] { add_softened(picture, frame); }); });
}

void Capturer::add_softened(Picture& picture, const Picture& frame) {
  const Finish& finish = settings(silhouettes_ ? nullptr : picture.style.finish);
  const std::uint64_t id = id_of(picture, Piece::Whole);
  const double scale = picture.is_placeless() ? 1 : std::abs(placement_in(picture, frame).scale);
  const std::size_t at = nodes.size();
  Node blurred{id};
  Effects softening{.blur = finish.blur * scale};
  if (finish.blur > 0 && finish.blur_across < 1) {
    softening.blur_angle =
        angle_through(to_transform(stretched(placement_in(picture, frame))), finish.blur_angle);
    softening.blur_across = finish.blur_across;
  }
  blurred.effects = shared(softening);
  const Gauge outer_gauge = std::exchange(gauge_, gauge_.widened(finish.spill() * scale));
  add_group_node(nodes, std::move(blurred), [&] { add_filtered(picture, frame, finish.filter); });
  gauge_ = outer_gauge;
  if (finish.shadow.alpha <= 0) return;
  std::vector<Node> shadow(nodes.begin() + static_cast<std::ptrdiff_t>(at), nodes.end());
  if ((repeated_ += shadow.size()) > max_instanced) fail_too_many_instanced();
  shadow[0].transform = shift_by(stretch_.matrix(finish.shadow_offset * scale));
  shadow[0].effects =
      shared({.blur = std::hypot(finish.blur, finish.shadow_blur) * scale, .tint = finish.shadow});
  nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(at), shadow.begin(), shadow.end());
}

void Capturer::add_filtered(Picture& picture, const Picture& frame, const Paint& filter) {
  if (!filter.gradient || !filter.gradient->shading) return add_plainly(picture, frame, 1);
  Node filtered{id_of(picture, Piece::Whole)};
  filtered.effects =
      shared({.filter = filter.gradient->shading,
              .filter_placing = to_transform(stretched(placement_in(picture, frame)))});
  const Gauge outer_gauge = std::exchange(gauge_, gauge_.widened(Box::far));
  add_group_node(nodes, std::move(filtered), [&] { add_plainly(picture, frame, 1); });
  gauge_ = outer_gauge;
}

std::vector<Picture*> members_in_order(Scene& scene, Picture& collection) {
  std::vector<Picture*> members = scene.reach(collection, Scene::Reach::Collections);
  std::erase_if(members, [](const Picture* member) { return member->is_collection(); });
  put_in_order(members);
  return members;
}

std::vector<Picture*> drawn_by(Scene& scene, Picture& holder) {
  const Picture* group = holder.is_group() ? &holder : nullptr;
  std::vector<Picture*> pictures = scene.reach(holder, Scene::Reach::Collections);
  bool layered = false;
  std::erase_if(pictures, [&](const Picture* picture) {
    layered = layered || picture->style.layer != 0 || settings(picture->style.finish).depth != 0;
    return picture == &holder || picture->hidden || picture->group != group ||
           picture->is_collection();
  });
  if (layered) put_in_order(pictures);
  return pictures;
}

/// The camera starts 1 in front of the pictures at depth 0, and its SCALE is its distance.
std::optional<Placement> camera_view(const Scene& scene, double depth) {
  const Placement camera = placement_in(scene.camera(), scene.system_origin());
  if (!(camera.scale + depth > 0)) return std::nullopt;
  // `within` would take a very small scale for 0.
  return compose({.scale = (1 + depth) / (camera.scale + depth)},
                 within({camera.at * (1 / (1 + depth)), camera.angle, 1, camera.matrix}, {}));
}

Placement view_of(Scene& scene, Picture& picture) {
  Picture* outermost = &picture;
  while (outermost->group) outermost = outermost->group;
  const Placement view =
      camera_view(scene, settings(outermost->style.finish).depth).value_or(Placement{});
  return view == Placement{} || scene.is_held_by(*outermost, scene.overlay()) ? Placement{} : view;
}

std::vector<Node> capture(Detail& detail, Picture& screen, Stretches* stretches) {
  Capturer capturer(detail, Gauge(detail.scene.canvas()));
  capturer.skims = detail.survey.has_value();
  capturer.stretches = stretches;
  capturer.add_screen(screen);
  return std::move(capturer.nodes);
}

}  // namespace appl::vm
