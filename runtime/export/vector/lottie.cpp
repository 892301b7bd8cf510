// Lottie's layers. A plain group is a null layer that its members have as their parent. One that is
// drawn as one is a precomposition. That cuts off all outside its own size, so it is left where the
// canvas is, and the groups around it are repeated inside.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

#include "runtime/export/png/png.hpp"
#include "runtime/export/vector/baking.hpp"
#include "runtime/export/vector/lottie_shapes.hpp"
#include "runtime/frame/path.hpp"

namespace appl::output {
namespace lottie {
namespace {

enum LayerType : std::uint8_t { Precomposition = 0, Picture = 2, Null = 3, Shapes = 4 };

using Lineage = std::vector<const Track*>;  ///< Groups, from the outermost in.

std::string transform_of(const Track* placed, const std::vector<Key>& opacity) {
  const std::vector<Key> scale = placed ? placed->scale() : std::vector<Key>{{0, {1, 1}}};
  return fmt::format(R"("ks":{{"a":{},"p":{},"r":{},"s":{},"o":{}}})", still({0, 0}),
                     placed ? property(placed->position(), places_for(placed->outer_magnification))
                            : still({0, 0}),
                     placed ? property(placed->rotation(), 3) : still({0}), property(scale, 4, 100),
                     property(opacity, 1, 100));
}

const std::vector<Key> opaque{{0, {1}}};

bool is_opaque(const std::vector<Key>& opacity) {
  return opacity.size() == 1 && opacity[0].value[0] >= 1;
}

class Composition {
public:
  /// In front of those before. Gives its number.
  int add(LayerType type, const Track& life, int parent, const std::string& fields) {
    const auto number = static_cast<int>(layers_.size()) + 1;
    layers_.push_back(fmt::format(R"({{"ddd":0,"ty":{},"ind":{},{}"ip":{},"op":{},"st":0,{}}})",
                                  static_cast<int>(type), number,
                                  parent > 0 ? fmt::format(R"("parent":{},)", parent) : "",
                                  life.first, life.end, fields));
    return number;
  }

  /// The null layer for the innermost of the groups, or 0 if there are none.
  int parent_for(std::span<const Track* const> lineage) {
    if (lineage.empty()) return 0;
    if (const auto known = nulls_.find(lineage.back()); known != nulls_.end()) return known->second;
    const int outer = parent_for(lineage.first(lineage.size() - 1));
    return nulls_[lineage.back()] =
               add(Null, *lineage.back(), outer, transform_of(lineage.back(), opaque));
  }

  [[nodiscard]] std::string text() const {
    return fmt::format("[\n{}]", fmt::join(layers_.rbegin(), layers_.rend(), ",\n"));
  }

private:
  std::vector<std::string> layers_;
  std::map<const Track*, int> nulls_;
};

class Writer {
public:
  Writer(const Timeline& timeline, std::set<std::string>& losses)
      : timeline_(timeline), losses_(losses) {}

  std::string write() {
    Composition root;
    add_all(root, timeline_.tracks);
    return fmt::format(
        R"({{"v":"5.7.0","fr":{},"ip":0,"op":{},{},"ddd":0,{}"assets":[{}],{}"layers":{}}}{})",
        timeline_.rate, timeline_.frames, size(), "\n", fmt::join(assets_, ",\n"), "\n",
        root.text(), "\n");
  }

private:
  [[nodiscard]] std::string size() const {
    return fmt::format(R"("w":{},"h":{})", timeline_.size.width, timeline_.size.height);
  }

  void add_all(Composition& into, const std::list<Track>& tracks) {
    for (const Track& track : tracks)
      track.look().is_group ? add_group(into, track) : add_shape(into, track);
  }

  /// The fields of a layer that shows what `fill` adds.
  std::string precomposed(const std::function<void(Composition&)>& fill,
                          const std::vector<Key>& opacity) {
    Composition inner;
    fill(inner);
    const std::size_t number = assets_.size();
    assets_.push_back(fmt::format(R"({{"id":"a{}","layers":{}}})", number, inner.text()));
    return fmt::format(R"("refId":"a{}",{},{})", number, size(), transform_of(nullptr, opacity));
  }

  void add_shape(Composition& into, const Track& track) {
    const std::vector<Key> opacity = track.opacity();
    const auto add = [&](Composition& holder, const std::vector<Key>& own_opacity) {
      if (track.look().image) add_image(holder, track, own_opacity);
      holder.add(Shapes, track, holder.parent_for(lineage_),
                 fmt::format(R"({},"shapes":[{}])", transform_of(&track, own_opacity),
                             shapes_of(track, losses_)));
    };
    // Some players fade a fill and a stroke each by itself, and then their overlap shows. They do
    // that in a precomposition too, unless it has a second layer.
    if (is_opaque(opacity) || !track.look().fill.visible() || !track.look().stroke.visible())
      return add(into, opacity);
    into.add(Precomposition, track, 0,
             precomposed(
                 [&](Composition& inner) {
                   add(inner, opaque);
                   inner.add(Null, track, 0, transform_of(nullptr, opaque));
                 },
                 opacity));
  }

  /// The fields of a layer that shows an image across a box.
  std::string pictured(const std::string& uri, CanvasSize size, const Box& box,
                       const std::vector<Key>& opacity) {
    const auto [known, added] = images_.try_emplace(uri, assets_.size());
    if (added)
      assets_.push_back(fmt::format(R"({{"id":"a{}","w":{},"h":{},"e":1,"u":"","p":"{}"}})",
                                    known->second, size.width, size.height, uri));
    return fmt::format(R"("refId":"a{}","ks":{{"a":{},"p":{},"r":{},"s":{},"o":{}}})",
                       known->second, still({0, 0}), still({box.low.x, box.low.y}), still({0}),
                       still({100 * box.size().x / size.width, 100 * box.size().y / size.height}),
                       property(opacity, 1, 100));
  }

  void add_image(Composition& into, const Track& track, const std::vector<Key>& opacity) {
    const Bitmap& image = *track.look().image;
    if (is_tinted(track) || !is_opaque(track.alpha(&Node::fill)))
      losses_.insert("images are not tinted, and DRAW does not fade them in");
    if (!uris_.contains(&image)) uris_[&image] = data_uri(image);
    const auto add = [&](Composition& holder) {
      holder.add(Picture, track, holder.parent_for(lineage_),
                 pictured(uris_[&image], image.size, bounds(*track.look().path), opacity));
    };
    lineage_.push_back(&track);
    if (const bool rounded = track.look().path->points.size() > 4; rounded) {
      const int parent = into.parent_for(lineage_);
      into.add(Precomposition, track, 0, R"("tt":1,)" + precomposed(add, opaque));
      add_silhouette(into, track, parent);
    } else {
      add(into);
    }
    lineage_.pop_back();
  }

  void add_baked(Composition& into, const Track& group, const Baked& baked) {
    const Bytes png = to_png(baked.image, true, Quality::Best);
    const int holder =
        into.add(Null, group, into.parent_for(lineage_), transform_of(baked.carrier, opaque));
    into.add(Picture, group, holder,
             pictured(data_uri({.file = {png.begin(), png.end()}}), baked.image.size, baked.box,
                      group.opacity()));
  }

  /// A matte for the layer before.
  static void add_silhouette(Composition& into, const Track& track, int parent) {
    into.add(Shapes, track, parent,
             fmt::format(R"("td":1,{},"shapes":[{}])", transform_of(nullptr, opaque),
                         silhouette_of(track)));
  }

  std::string effects_of(const Track& track) {
    const Effects& effects = *track.look().effects;
    std::string fields;
    if (effects.blend != Blend::Normal) {
      losses_.insert("blend modes show only in players that have them, such as lottie-web");
      fields += fmt::format(R"(,"bm":{})", static_cast<int>(effects.blend));
    }
    if (effects.blur <= 0) return fields;
    losses_.insert(
        "blurs and shadows that change shape are soft only in players that have effects, such as "
        "lottie-web");
    constexpr double blurriness_per_deviation = 1 / 0.3;
    const std::string amount =
        property(track.length([](const Node& node) { return node.effects->blur; }), 2,
                 blurriness_per_deviation * track.magnification);
    return fields +
           fmt::format(
               R"(,"ef":[{{"ty":29,"en":1,"ef":[{{"ty":0,"v":{}}},{{"ty":7,"v":{}}},{{"ty":7,"v":{}}}]}}])",
               amount, still({1}), still({0}));
  }

  void add_group(Composition& into, const Track& track) {
    const Node& look = track.look();
    const std::vector<Key> opacity = track.opacity();
    const bool matted = look.effects && look.effects->matted;
    lineage_.push_back(&track);
    if (const auto baked =
            look.effects && look.effects->blur > 0 ? bake_blur(track) : std::nullopt) {
      add_baked(into, track, *baked);
    } else if (look.effects && look.effects->tiled) {
      std::list<Track>& tiles = altered_.emplace_back(track.members);
      for (Track& tile : tiles) {
        for (auto& [frame, node] : tile.samples)
          node = with_seams_covered(node, 1 / tile.magnification);
      }
      into.add(Precomposition, track, 0,
               precomposed([&](Composition& inner) { add_all(inner, tiles); }, opacity));
    } else if (is_opaque(opacity) && !look.path && (!look.effects || *look.effects == Effects{})) {
      add_all(into, track.members);
    } else {
      // A layer's matte is the one just in front of it, so no null layer may come between.
      const int parent = look.path ? into.parent_for(lineage_) : 0;
      into.add(
          Precomposition, track, 0,
          (look.path || matted
               ? fmt::format(R"("tt":{},)", matted && look.effects->by_luminance ? 3 : 1)
               : "") +
              precomposed([&](Composition& inner) { add_all(inner, track.members); }, opacity) +
              (look.effects ? effects_of(track) : ""));
      if (look.path) {
        add_silhouette(into, track, parent);
      } else if (matted) {
        into.add(Precomposition, track, 0,
                 R"("td":1,)" +
                     precomposed([&](Composition& inner) { add_all(inner, track.matte); }, opaque));
      }
    }
    lineage_.pop_back();
  }

  const Timeline& timeline_;
  std::set<std::string>& losses_;
  Lineage lineage_;
  std::list<std::list<Track>> altered_;  ///< Kept, since tracks are known by their addresses.
  std::vector<std::string> assets_;
  std::map<const Bitmap*, std::string> uris_;
  std::map<std::string, std::size_t> images_;
};

}  // namespace
}  // namespace lottie

std::string to_lottie(const Timeline& timeline, std::set<std::string>& losses) {
  if (timeline.had_motion_blur) losses.insert("motion blur is left out");
  losses.insert(timeline.flattener.losses.begin(), timeline.flattener.losses.end());
  return lottie::Writer(timeline, losses).write();
}

}  // namespace appl::output
