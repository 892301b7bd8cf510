#include "runtime/host/media/svg/layers.hpp"

#include <fmt/format.h>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// Each step of a filter could double them.
constexpr std::size_t most_layers = 16;

template <typename Change>
Layers each_changed(Layers layers, Change change) {
  std::ranges::for_each(layers, change);
  return layers;
}

Layers blurred(const Layers& layers, Point deviation) {
  return each_changed(layers, [&](Layer& layer) {
    layer.blur = {std::hypot(layer.blur.x, deviation.x), std::hypot(layer.blur.y, deviation.y)};
  });
}

Layers moved(const Layers& layers, Point by) {
  return each_changed(layers, [&](Layer& layer) { layer.offset = layer.offset + by; });
}

Layers faded(const Layers& layers, double share) {
  return each_changed(layers, [&](Layer& layer) {
    layer.opacity = static_cast<float>(std::clamp(layer.opacity * share, 0.0, 1.0));
  });
}

Layers tinted(const Layers& layers, Colour colour) {
  return each_changed(faded(layers, colour.alpha), [&](Layer& layer) {
    layer.tint = Colour{colour.red, colour.green, colour.blue};
  });
}

Layers stacked(Layers behind, const Layers& front, Document& document) {
  behind.insert(behind.end(), front.begin(), front.end());
  std::erase_if(behind, [](const Layer& layer) { return layer.opacity <= 0; });
  if (behind.size() <= most_layers) return behind;
  document.unsupported.insert(fmt::format("a filter of more than {} layers", most_layers));
  return {behind.end() - most_layers, behind.end()};
}

Layers shadowed(const Layers& layers, Colour colour, Point offset, Point deviation,
                Document& document) {
  return stacked(moved(blurred(tinted(layers, colour), deviation), offset), layers, document);
}

class FilterReader {
public:
  FilterReader(const Layers& source, Point unit, Document& document)
      : source_(source), last_(source), unit_(unit), document_(document) {}

  Layers read(const Element* filter) {
    const Style outer = document_.style_in_place(filter);
    bool is_empty = true;
    for (const Element* step : filter->children) {
      if (!step->tag.starts_with("fe")) continue;
      is_empty = false;
      last_ = result_of(step, document_.style_of(step, outer));
      if (step->has("result")) results_[step->attribute("result")] = last_;
    }
    return is_empty ? Layers() : last_;
  }

private:
  Layers result_of(const Element* step, const Style& style) {
    const std::string_view tag = step->tag;
    const Layers in = input(step, "in");
    Colour flood = style.colour(style["flood-color"]).value_or(Colour{});
    flood.alpha *= style.opacity("flood-opacity");
    if (tag == "feGaussianBlur") return blurred(in, deviation(step, 0));
    if (tag == "feOffset") return moved(in, offset(step, 0));
    if (tag == "feDropShadow")
      return shadowed(in, flood, offset(step, 2), deviation(step, 2), document_);
    if (tag == "feFlood") return tinted({{.is_flood = true}}, flood);
    if (tag == "feMerge") return merged(step);
    if (tag == "feComposite") return composed(step, in, input(step, "in2"));
    if (tag == "feColorMatrix") return recoloured(step, in);
    if (tag == "feComponentTransfer") return transferred(step, in);
    if (tag == "feMorphology" && step->attribute("operator") == "dilate" &&
        std::ranges::all_of(in, [](const Layer& layer) { return layer.tint.has_value(); }))
      return each_changed(in, [&](Layer& layer) { layer.spread += number(step, "radius", 0); });
    if (tag != "feBlend") return without(step, in);
    if (step->has("mode") && step->attribute("mode") != "normal") without(step, in);
    return stacked(input(step, "in2"), in, document_);
  }

  Layers input(const Element* step, const char* attribute) {
    const std::string_view name = step->attribute(attribute);
    if (name == "SourceGraphic") return source_;
    if (name == "SourceAlpha") return tinted(source_, {});
    return results_.contains(name) ? results_.at(name) : last_;
  }

  /// Names a step that cannot be taken, and gives what is to stand for its result.
  Layers without(const Element* step, const Layers& instead) {
    document_.unsupported.insert(fmt::format("a filter's <{}>", step->tag));
    return instead;
  }

  static double number(const Element* step, const char* name, double otherwise) {
    const std::vector<double> numbers = numbers_in(step->attribute(name));
    return numbers.empty() ? otherwise : numbers[0];
  }

  [[nodiscard]] Point offset(const Element* step, double otherwise) const {
    return {unit_.x * number(step, "dx", otherwise), unit_.y * number(step, "dy", otherwise)};
  }

  [[nodiscard]] Point deviation(const Element* step, double otherwise) const {
    std::vector<double> given = numbers_in(step->attribute("stdDeviation"));
    if (given.empty()) given.push_back(otherwise);
    const Point both{unit_.x * given.front(), unit_.y * given.back()};
    return both.x < 0 || both.y < 0 ? Point{} : both;
  }

  Layers merged(const Element* step) {
    Layers all;
    for (const Element* node : step->children) {
      if (node->tag == "feMergeNode") all = stacked(std::move(all), input(node, "in"), document_);
    }
    return all;
  }

  Layers composed(const Element* step, const Layers& in, const Layers& other) {
    const std::string_view how = step->attribute("operator");
    if (how.empty() || how == "over") return stacked(other, in, document_);
    if (how == "in" && in.size() == 1 && in[0].is_flood)
      return faded(tinted(other, in[0].tint.value_or(Colour{})), in[0].opacity);
    // A shadow is often cut away from under its element, which hides that part of it anyway.
    const bool is_element = other.size() == 1 && !other[0].is_flood && other[0].blur == Point{} &&
                            other[0].offset == Point{};
    if (how == "out" && is_element) return in;
    return without(step, std::ranges::count(in, Layer{}) > 0 ? in : Layers());
  }

  Layers recoloured(const Element* step, const Layers& in) {
    const std::vector<double> m = numbers_in(step->attribute("values"));
    const auto ignores = [&](std::initializer_list<int> entries) {
      return std::ranges::all_of(entries, [&](int at) { return m[at] == 0; });
    };
    if (m.size() != 20 || !ignores({15, 16, 17, 19})) return without(step, in);
    if (!ignores({0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13})) return without(step, faded(in, m[18]));
    const auto part = [&](int at) { return static_cast<float>(std::clamp(m[at], 0.0, 1.0)); };
    return faded(tinted(in, {part(4), part(9), part(14)}), m[18]);
  }

  Layers transferred(const Element* step, Layers in) {
    for (const Element* function : step->children) {
      const std::string_view type = function->attribute("type");
      if (function->tag == "feFuncA" && type == "linear") {
        in = faded(in, number(function, "slope", 1));
      } else if (!type.empty() && type != "identity") {
        without(step, in);
      }
    }
    return in;
  }

  const Layers& source_;
  Layers last_;
  std::map<std::string_view, Layers> results_;
  Point unit_;
  Document& document_;
};

}  // namespace

Layers through_filter(const Layers& source, const Element* filter, const Box& bounds,
                      Document& document) {
  const bool by_bounds = filter->attribute("primitiveUnits") == "objectBoundingBox";
  return FilterReader(source, by_bounds ? bounds.size() : Point{1, 1}, document).read(filter);
}

Layers through_function(const Layers& source, std::string_view call, const Style& style,
                        Document& document) {
  const std::string_view name = call.substr(0, call.find('('));
  Colour colour = style.colour("currentColor").value_or(Colour{});
  std::vector<double> lengths;
  for (const std::string_view word : words_of(arguments_of(call))) {
    if (const std::optional<double> length = length_of(word, 1, style.font_size)) {
      lengths.push_back(*length);
    } else {
      colour = style.colour(word).value_or(colour);
    }
  }
  lengths.resize(3, name == "opacity" ? 1 : 0);
  if (name == "blur") return blurred(source, {lengths[0], lengths[0]});
  if (name == "opacity") return faded(source, lengths[0]);
  if (name == "drop-shadow")
    return shadowed(source, colour, {lengths[0], lengths[1]}, {lengths[2], lengths[2]}, document);
  document.unsupported.insert(fmt::format("filter: {:.60}", call));
  return source;
}

}  // namespace appl::svg
