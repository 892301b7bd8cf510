// The parts that draw a filter's layers.
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/layers.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// `spread` is how far its shapes grow.
void recolour(Part& part, Colour tint, double spread) {
  for (Paint* paint : {&part.look.fill, &part.look.stroke})
    *paint = {{tint.red, tint.green, tint.blue, paint->colour.alpha}};
  part.fill_ink = part.stroke_ink = 0;
  part.effects.blend = Blend::Normal;
  part.shadow.reset();
  if (spread > 0 && part.look.stroke.visible()) {
    part.look.thickness += 2 * spread;
  } else if (spread > 0 && part.look.fill.visible()) {
    part.look.stroke = part.look.fill;
    part.look.thickness = 2 * spread;
    part.look.pen = nullptr;
  }
  for (Part& member : part.members) recolour(member, tint, spread);
}

bool is_shadow_of(const Layer& layer, const Layer& front) {
  return front == Layer{} && layer.tint && !layer.is_flood && layer.spread == 0 &&
         layer.blur.x == layer.blur.y;
}

class Stacker {
public:
  Stacker(Importer& importer, Part part, const Transform& transform, const Box& region)
      : importer_(importer),
        part_(is_finished(part) ? wrapped(std::move(part)) : std::move(part)),
        transform_(transform),
        scale_(std::sqrt(std::abs(determinant(transform)))),
        region_(region) {}

  std::optional<Part> stack(const Layers& layers) {
    std::vector<Part> parts;
    for (std::size_t at = 0; at < layers.size(); ++at) {
      const Layer& layer = layers[at];
      if (at + 1 < layers.size() && is_shadow_of(layer, layers[at + 1])) {
        parts.push_back(with_shadow(layer));
        ++at;
      } else if (layer.opacity > 0) {
        parts.push_back(layer.is_flood ? flood(layer) : copy(layer));
      }
    }
    return gathered(std::move(parts));
  }

private:
  [[nodiscard]] Part with_shadow(const Layer& layer) const {
    Colour colour = layer.tint.value_or(Colour{});
    colour.alpha = layer.opacity;
    Part part = part_;
    part.shadow = {colour, without_shift(transform_)(layer.offset), scale_ * layer.blur.x};
    return part;
  }

  [[nodiscard]] Part flood(const Layer& layer) const {
    return {{.opacity = layer.opacity,
             .path = transformed(box_path(region_), transform_),
             .fill = {layer.tint.value_or(Colour{})}}};
  }

  Part copy(const Layer& layer) {
    importer_.count_copies(part_, 1);
    Part part = shifted(part_, without_shift(transform_)(layer.offset));
    if (layer.tint) {
      recolour(part, *layer.tint, scale_ * layer.spread);
      for_each_part(part, [](Part& each) { each.name.clear(); });
    }
    part.look.opacity = layer.opacity;
    blur(part.effects, layer.blur);
    return part;
  }

  /// A blur is an ellipse, and so is what the transform makes of it.
  void blur(Effects& effects, Point deviation) const {
    const Transform t = transform_ * Transform{.xx = deviation.x, .yy = deviation.y};
    const double across = t.xx * t.xx + t.xy * t.xy;
    const double up = t.yx * t.yx + t.yy * t.yy;
    const Point stretch{(across - up) / 2, t.xx * t.yx + t.xy * t.yy};
    const double widest = (across + up) / 2 + length(stretch);
    effects.blur = std::sqrt(widest);
    if (!(length(stretch) > 0.01 * widest)) return;
    effects.blur_angle = std::atan2(stretch.y, stretch.x) / 2;
    effects.blur_across = std::sqrt(std::max(1 - 2 * length(stretch) / widest, 0.0));
  }

  Importer& importer_;
  Part part_;
  Transform transform_;
  double scale_;
  Box region_;
};

}  // namespace

std::optional<Part> filtered(Importer& importer, Part part, const Setting& user) {
  const std::string_view calls = user.style["filter"];
  if (calls.empty() || calls == "none") return part;
  const Box bounds = bounds_of(part, user.transform);
  Layers layers{Layer{}};
  std::optional<Box> region;
  for (const std::string_view call : words_of(calls)) {
    if (!call.starts_with("url(")) {
      layers = through_function(layers, call, user.style, importer.document);
    } else if (const Element* filter = importer.find(call, "filter")) {
      importer.import.elements += filter->children.size();
      layers = through_filter(layers, filter, bounds, importer.document);
      region = region_of(filter, "filterUnits", user.style, bounds);
    }
  }
  if (region && region->empty()) return std::nullopt;
  std::optional<Part> result =
      Stacker(importer, std::move(part), user.transform, region.value_or(Box{})).stack(layers);
  if (!result) return std::nullopt;
  if (!result->look.path && !bounds.empty())
    result->outline = transformed(box_path(bounds), user.transform);
  if (region) confine(*result, *region, user.transform);
  return result;
}

}  // namespace appl::svg
