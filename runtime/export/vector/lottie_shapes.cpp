#include "runtime/export/vector/lottie_shapes.hpp"

#include <fmt/format.h>

#include <numbers>

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"

namespace appl::output::lottie {
namespace {

using Verb = Path::Verb;

std::string array(const Numbers& numbers, int places, double factor = 1) {
  std::string text;
  for (const double number : numbers)
    text += (text.empty() ? "" : ",") + decimal(number * factor, places);
  return "[" + text + "]";
}

/// `spell` gives a value as a keyframe holds it, which is always in an array.
std::string animated(const std::vector<Key>& keys,
                     const std::function<std::string(const Numbers&)>& spell) {
  std::string text;
  for (const Key& key : keys) {
    text +=
        fmt::format(R"({}{{"t":{},"s":{})", text.empty() ? "" : ",", key.frame, spell(key.value));
    if (&key != &keys.back()) {
      text += key.holds ? R"(,"h":1)"
                        : fmt::format(R"(,"o":{{"x":0.3333,"y":{}}},"i":{{"x":0.6667,"y":{}}})",
                                      decimal(key.first_handle, 4), decimal(key.second_handle, 4));
    }
    text += "}";
  }
  return R"({"a":1,"k":[)" + text + "]}";
}

/// Each vertex has handles that are measured from it.
std::string bezier(std::span<const Verb> verbs, const double* numbers, int places) {
  std::vector<Point> vertices, ins, outs;
  const auto take = [&] {
    numbers += 2;
    return Point{numbers[-2], numbers[-1]};
  };
  for (const Verb verb : verbs) {
    if (verb == Verb::Close) break;
    if (verb == Verb::Cubic) outs.back() = take() - vertices.back();
    const std::optional<Point> handle = verb == Verb::Cubic ? std::optional(take()) : std::nullopt;
    vertices.push_back(take());
    ins.push_back(handle ? *handle - vertices.back() : Point{});
    outs.emplace_back();
  }
  const auto list = [places](const std::vector<Point>& points) {
    std::string text;
    for (const Point point : points)
      text += (text.empty() ? "" : ",") + array({point.x, point.y}, places);
    return text;
  };
  return fmt::format(R"({{"c":{},"v":[{}],"i":[{}],"o":[{}]}})", verbs.back() == Verb::Close,
                     list(vertices), list(ins), list(outs));
}

std::string outlines_of(const Track& track) {
  const int places = places_for(track.magnification);
  if (!track.look().path) {
    std::vector<Key> sizes = track.length([](const Node& node) { return node.radius; });
    for (Key& key : sizes) key.value.push_back(key.value[0]);
    return fmt::format(R"({{"ty":"el","p":{},"s":{}}},)", still({0, 0}),
                       property(sizes, places, 2));
  }
  const std::vector<Key> keys = track.points();
  const std::vector<Verb>& verbs = track.look().path->verbs;
  std::string text;
  std::ptrdiff_t offset = 0;
  for (auto first = verbs.begin(); first != verbs.end();) {
    const std::span run(first, std::find(first + 1, verbs.end(), Verb::Move));
    const auto spell = [&](const Numbers& numbers) {
      return "[" + bezier(run, numbers.data() + offset, places) + "]";
    };
    text += fmt::format(
        R"({{"ty":"sh","ks":{}}},)",
        keys.size() > 1
            ? animated(keys, spell)
            : R"({"a":0,"k":)" + bezier(run, keys[0].value.data() + offset, places) + "}");
    offset += 2 * (std::ssize(run) + 2 * std::ranges::count(run, Verb::Cubic) -
                   std::ranges::count(run, Verb::Close));
    first += std::ssize(run);
  }
  return text;
}

std::string gradient_of(const Gradient& gradient, std::set<std::string>& losses) {
  const Transform& placing = *gradient.placing;
  const Point start = placing({});
  Point along{placing.xx, placing.yx};
  const Point across{placing.xy, placing.yy};
  if (gradient.spread != Gradient::Spread::Pad) losses.insert("gradients do not repeat");
  if (gradient.radial && std::abs(determinant(placing)) <
                             0.499 * (std::pow(length(along), 2) + std::pow(length(across), 2)))
    losses.insert("oval gradients become round");
  if (!gradient.radial && length(across) > 0)
    along = Point{across.y, -across.x} * (determinant(placing) / std::pow(length(across), 2));
  const Point focus = placing(gradient.focus) - start;
  const double turn = std::atan2(focus.y, focus.x) - std::atan2(along.y, along.x);
  Numbers colours, alphas;
  for (const auto& [share, colour] : plain_stops(gradient, {1, 1, 1, 1})) {
    colours.insert(colours.end(), {share, colour.red, colour.green, colour.blue});
    alphas.insert(alphas.end(), {share, colour.alpha});
  }
  const std::size_t count = colours.size() / 4;
  if (std::ranges::any_of(gradient.colours, [](Colour colour) { return colour.alpha < 1; }))
    colours.insert(colours.end(), alphas.begin(), alphas.end());
  return fmt::format(R"("t":{},"s":{},"e":{},"h":{},"a":{},"g":{{"p":{},"k":{}}})",
                     gradient.radial ? 2 : 1, still({start.x, start.y}),
                     still({start.x + along.x, start.y + along.y}),
                     still({100 * length(gradient.focus)}), still({turn * 180 / std::numbers::pi}),
                     count, still(colours));
}

/// The start of a fill or stroke, or "" if it never shows. `kinds` are Lottie's for a colour and a
/// gradient.
std::string paint_of(const Track& track, Paint Node::*which,
                     std::pair<const char*, const char*> kinds, std::set<std::string>& losses) {
  const std::vector<Key> alpha = track.alpha(which);
  if (alpha.size() == 1 && alpha[0].value[0] <= 0) return "";
  const auto& gradient = (track.look().*which).gradient;
  std::vector<Key> colours = track.colour(which);
  for (Key& key : colours) key.value.push_back(1);
  return fmt::format(R"({{"ty":"{}","o":{},{})", gradient ? kinds.second : kinds.first,
                     property(alpha, 1, 100),
                     gradient ? gradient_of(*gradient, losses) : R"("c":)" + property(colours, 4));
}

std::string pen_of(const Track& track, std::set<std::string>& losses) {
  const Pen pen = track.look().pen ? *track.look().pen : Pen{};
  if (pen.nib != Transform{}) losses.insert("squashed strokes become even");
  const int places = places_for(track.magnification);
  std::string text = fmt::format(
      R"(,"w":{},"lc":{},"lj":{},"ml":{})",
      property(track.length([](const Node& node) { return node.thickness; }), places),
      static_cast<int>(pen.cap) + 1, static_cast<int>(pen.join) + 1, decimal(pen.miter_limit, 2));
  if (pen.dashes.empty()) return text;
  text += R"(,"d":[)";
  for (std::size_t at = 0; at < pen.dashes.size() * (1 + pen.dashes.size() % 2); ++at)
    text += fmt::format(R"({{"n":"{0}","nm":"{0}{1}","v":{2}}},)", at % 2 == 0 ? 'd' : 'g', at,
                        still({pen.dashes[at % pen.dashes.size()]}));
  return text +
         fmt::format(R"({{"n":"o","nm":"o","v":{}}}])",
                     property(track.length([](const Node& node) { return node.pen->dash_offset; }),
                              places));
}

std::string rule_of(const Track& track) {
  return track.look().even_odd ? R"(,"r":2})" : R"(,"r":1})";
}

}  // namespace

std::string property(const std::vector<Key>& keys, int places, double factor) {
  if (keys.size() > 1)
    return animated(keys, [&](const Numbers& value) { return array(value, places, factor); });
  const Numbers& value = keys[0].value;
  return R"({"a":0,"k":)" +
         (value.size() == 1 ? decimal(value[0] * factor, places) : array(value, places, factor)) +
         "}";
}

std::string still(const Numbers& value) { return property({{0, value}}, 4); }

std::string shapes_of(const Track& track, std::set<std::string>& losses) {
  std::string text = outlines_of(track);
  if (const std::string stroke = paint_of(track, &Node::stroke, {"st", "gs"}, losses);
      !stroke.empty())
    text += stroke + pen_of(track, losses) + "},";
  if (const std::string fill = paint_of(track, &Node::fill, {"fl", "gf"}, losses);
      !fill.empty() && !track.look().image)
    text += fill + rule_of(track) + ",";
  if (!text.empty()) text.pop_back();
  return text;
}

std::string silhouette_of(const Track& track) {
  return outlines_of(track) +
         fmt::format(R"({{"ty":"fl","o":{},"c":{})", still({100}), still({1, 1, 1, 1})) +
         rule_of(track);
}

}  // namespace appl::output::lottie
