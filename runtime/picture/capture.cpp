#include "runtime/picture/capture.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "runtime/values/data_path.hpp"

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
  return finish && (finish->blend != Blend::Normal || finish->blur > 0 || finish->shadow.alpha > 0);
}

std::shared_ptr<const Effects> shared(const Effects& effects) {
  return effects == Effects{} ? nullptr : std::make_shared<const Effects>(effects);
}

/// Each picture adds one tree at most, in the coordinates of a frame.
class Capturer {
public:
  explicit Capturer(Scene& scene) : scene_(scene) {}

  void add_screen(Picture& screen) {
    const DataPath path(screen, nullptr);
    const std::vector<Picture*> members = drawn_by(scene_, screen);
    nodes.reserve(members.size());
    const std::optional<Transform> level = camera_view(scene_, 0);
    const bool viewed = &screen == &scene_.screen() && level != Transform{};
    for (Picture* picture : members) {
      const std::size_t at = nodes.size();
      add(*picture, scene_.system_origin(), path);
      if (!viewed || at == nodes.size()) continue;
      const double depth = settings(picture->style.finish).depth;
      const std::optional<Transform> view = depth == 0 ? level : camera_view(scene_, depth);
      view ? void(nodes[at].transform = *view * nodes[at].transform) : nodes.resize(at);
    }
  }

  std::vector<Node> nodes;

private:
  void add(Picture& picture, const Picture& frame, const DataPath& above) {
    if ((picture.style.opacity <= 0 && !silhouettes_) || picture.placement.scale == 0) return;
    const auto opacity =
        silhouettes_ ? 1 : static_cast<float>(std::min(picture.style.opacity, 1.0));
    has_effects(picture) ? add_with_effects(picture, frame, opacity, above)
                         : add_plainly(picture, frame, opacity, above);
  }

  void add_plainly(Picture& picture, const Picture& frame, float opacity, const DataPath& above) {
    const auto* group = std::get_if<Group>(&picture.shape);
    if (!group && !silhouettes_)
      return add_shape_nodes(scene_, picture, outline_transform(scene_, picture, frame), opacity,
                             nodes);
    if (!group)
      return nodes.push_back({.id = id_of(picture, Piece::Body),
                              .transform = outline_transform(scene_, picture, frame),
                              .even_odd = settings(picture.style.finish).even_odd,
                              .path = outline_of(scene_, picture),
                              .fill = {Colour{}}});
    const DataPath path(picture, &above);
    Node whole{id_of(picture, Piece::Whole), to_transform(placement_in(picture, frame)), opacity};
    if (group->form == Group::Form::Mosaic && picture.members().items.size() > 1)
      whole.effects = shared({.tiled = true});
    add_group_node(nodes, std::move(whole), [&] {
      if (group->frozen) nodes.insert(nodes.end(), group->frozen->begin(), group->frozen->end());
      if (group->specks) add_speck_nodes(picture, *group->specks, nodes);
      if (picture.master)
        add_again(*picture.master, coordinates_of(scene_, *picture.master),
                  master_transform(scene_, *picture.master), path);
      for (Picture* member : drawn_by(scene_, picture)) add(*member, picture, path);
    });
  }

  /// For a master, a clip or a matte, which count even when they are hidden.
  void add_again(Picture& picture, const Picture& frame, const Transform& transform,
                 const DataPath& above) {
    if (++repeated_ > max_instanced) fail_too_many_instanced();
    const std::size_t at = nodes.size();
    add_group_node(nodes, {id_of(picture, Piece::Whole), transform}, [&] {
      if (!picture.is<Collection>()) return add(picture, frame, above);
      std::vector<Picture*> members = scene_.reach(picture, Scene::Reach::Collections);
      std::erase_if(members, [](const Picture* member) { return member->is<Collection>(); });
      put_in_order(members);
      for (Picture* member : members) add(*member, frame, above);
    });
    repeated_ += nodes.size() - at;
  }

  /// In the order of CSS: blur and shadow, clip, matte, and then opacity and blending.
  void add_with_effects(Picture& picture, const Picture& frame, float opacity,
                        const DataPath& above) {
    const std::uint64_t id = id_of(picture, Piece::Whole);
    const auto add_cut = [&](Picture* by, bool silhouette, Node group, Blend blend,
                             const auto& add_inside) {
      group.effects = shared({.blend = blend, .matted = by != nullptr});
      add_group_node(nodes, std::move(group), [&] {
        if (by) {
          if (std::ranges::count(being_cut_, &picture) > 0)
            fail("this picture is part of its own CLIP or MATTE");
          being_cut_.push_back(&picture);
          const bool before = std::exchange(silhouettes_, silhouettes_ || silhouette);
          add_again(*by, frame, {}, above);
          silhouettes_ = before;
          being_cut_.pop_back();
        }
        add_inside();
      });
    };
    Node clipped{id};
    Picture* clip = picture.clip;
    if (Picture* shape = clip ? sole_shape(*clip) : nullptr) {
      clipped.path = std::make_shared<const Path>(outlines_in(scene_, *shape, frame));
      clipped.even_odd = settings(shape->style.finish).even_odd;
      clip = nullptr;
    }
    add_cut(picture.matte, false, {.id = id, .opacity = opacity},
            settings(picture.style.finish).blend, [&] {
              add_cut(clip, true, clipped, Blend::Normal,
                      [&] { add_softened(picture, frame, above); });
            });
  }

  /// The one shape that a clip comes to, if it does. That is quicker to draw than a matte.
  static Picture* sole_shape(Picture& clip) {
    if (clip.clip || clip.master) return nullptr;
    if (!clip.holds_members()) return &clip;
    const Items& members = clip.members().items;
    Picture* only = members.size() == 1 ? &members[0].as<Picture>() : nullptr;
    return only && !only->holds_members() && !only->clip ? only : nullptr;
  }

  void add_softened(Picture& picture, const Picture& frame, const DataPath& above) {
    const Finish& finish = settings(silhouettes_ ? nullptr : picture.style.finish);
    const std::uint64_t id = id_of(picture, Piece::Whole);
    const double scale = picture.is_placeless() ? 1 : std::abs(placement_in(picture, frame).scale);
    const std::size_t at = nodes.size();
    Node blurred{id};
    blurred.effects = shared({.blur = finish.blur * scale});
    add_group_node(nodes, std::move(blurred), [&] { add_plainly(picture, frame, 1, above); });
    if (finish.shadow.alpha <= 0) return;
    std::vector<Node> shadow(nodes.begin() + static_cast<std::ptrdiff_t>(at), nodes.end());
    if ((repeated_ += shadow.size()) > max_instanced) fail_too_many_instanced();
    shadow[0].transform = shift_by(finish.shadow_offset * scale);
    shadow[0].effects = shared(
        {.blur = std::hypot(finish.blur, finish.shadow_blur) * scale, .tint = finish.shadow});
    nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(at), shadow.begin(), shadow.end());
  }

  Scene& scene_;
  bool silhouettes_ = false;  ///< Only the insides of outlines count, as in a clip.
  std::vector<const Picture*> being_cut_;
  std::size_t repeated_ = 0;
};

}  // namespace

std::vector<Picture*> drawn_by(Scene& scene, Picture& holder) {
  const Picture* group = holder.is<Group>() ? &holder : nullptr;
  std::vector<Picture*> pictures = scene.reach(holder, Scene::Reach::Collections);
  bool layered = false;
  std::erase_if(pictures, [&](const Picture* picture) {
    layered = layered || picture->style.layer != 0 || picture->style.finish;
    return picture == &holder || picture->hidden || picture->group != group ||
           picture->is<Collection>();
  });
  if (layered) put_in_order(pictures);
  return pictures;
}

/// The camera starts 1 in front of the pictures at depth 0, and its SCALE is its distance.
std::optional<Transform> camera_view(const Scene& scene, double depth) {
  const Placement camera = placement_in(scene.camera(), scene.system_origin());
  if (!(camera.scale + depth > 0)) return std::nullopt;
  return to_transform({{}, -camera.angle, (1 + depth) / (camera.scale + depth)}) *
         shift_by(camera.at * (-1 / (1 + depth)));
}

std::vector<Node> capture(Scene& scene, Picture& screen) {
  Capturer capturer(scene);
  capturer.add_screen(screen);
  return std::move(capturer.nodes);
}

}  // namespace appl::vm
