// SVG, animated by SMIL, which needs no script and so plays in an <img>.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>

#include "runtime/export/vector/formats.hpp"
#include "runtime/frame/blend_names.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"

namespace appl::output {
namespace {

using Spell = std::function<std::string(const Numbers&)>;

/// A jump comes this much of a frame early, so that rounding cannot make it a frame late.
constexpr double lead = 0.25;

std::string spelled(const Numbers& numbers, int places) {
  std::string text;
  for (const double number : numbers) text += (text.empty() ? "" : " ") + decimal(number, places);
  return text;
}

Spell with_places(int places) {
  return [places](const Numbers& numbers) { return spelled(numbers, places); };
}

std::string matrix(const Transform& t) {
  return "matrix(" + spelled({t.xx, t.yx, t.xy, t.yy, t.dx, t.dy}, 5) + ")";
}

struct Element {
  std::string tag;
  std::string attributes{};
  std::string content{};

  Element& set(std::string_view name, std::string_view value) {
    attributes += fmt::format(" {}=\"{}\"", name, value);
    return *this;
  }
  [[nodiscard]] std::string text() const {
    return content.empty() ? fmt::format("<{}{}/>\n", tag, attributes)
                           : fmt::format("<{0}{1}>\n{2}</{0}>\n", tag, attributes, content);
  }
};

class Writer {
public:
  Writer(const Timeline& timeline, std::set<std::string>& losses)
      : timeline_(timeline), losses_(losses) {}

  std::string write() {
    const auto [width, height] = timeline_.size;
    Element root{"svg"};
    root.set("xmlns", "http://www.w3.org/2000/svg")
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink");
    root.set("width", std::to_string(width))
        .set("height", std::to_string(height))
        .set("viewBox", fmt::format("0 0 {} {}", width, height));
    root.set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .set("color-interpolation-filters", "sRGB");
    const std::string body = all(timeline_.tracks, 0, timeline_.frames);
    root.content = (definitions_.empty() ? "" : Element{"defs", "", definitions_}.text()) + body;
    return root.text();
  }

private:
  [[nodiscard]] std::string share(double frame) const {
    return decimal(frame / static_cast<double>(timeline_.frames), 8);
  }

  [[nodiscard]] Element animation(std::string tag, std::string_view name) const {
    Element element{std::move(tag)};
    element.set("attributeName", name)
        .set("dur", decimal(static_cast<double>(timeline_.frames) / timeline_.rate, 6) + "s");
    return element.set("repeatCount", "indefinite");
  }

  void add_keys(Element& element, const std::vector<Key>& keys, const Spell& spell) const {
    std::vector<std::string> values, times, splines;
    bool eased = false;
    const auto add = [&](double frame, const Key& value, const Key& way) {
      values.push_back(spell(value.value));
      times.push_back(share(frame));
      const bool even =
          way.first_handle == Key{}.first_handle && way.second_handle == Key{}.second_handle;
      splines.push_back(even ? "0 0 1 1"
                             : spelled({1.0 / 3, way.first_handle, 2.0 / 3, way.second_handle}, 4));
      eased = eased || !even;
    };
    if (keys[0].frame > 0 || keys.size() == 1) add(0, keys[0], {});
    for (std::size_t at = 0; at < keys.size() && keys.size() > 1; ++at) {
      add(static_cast<double>(keys[at].frame), keys[at], keys[at]);
      if (!keys[at].holds) continue;
      for (const Key* side : {&keys[at], &keys[at + 1]})
        add(static_cast<double>(keys[at + 1].frame) - lead, *side, {});
    }
    add(static_cast<double>(timeline_.frames), keys.back(), {});
    splines.pop_back();
    element.set("values", fmt::to_string(fmt::join(values, ";")))
        .set("keyTimes", fmt::to_string(fmt::join(times, ";")));
    if (eased)
      element.set("calcMode", "spline").set("keySplines", fmt::to_string(fmt::join(splines, ";")));
  }

  /// The attribute has its first value, for readers that do not animate.
  void animate(Element& element, std::string_view name, const std::vector<Key>& keys,
               const Spell& spell, std::string_view usual = "") const {
    if (const std::string first = spell(keys[0].value); first != usual) element.set(name, first);
    if (keys.size() == 1) return;
    Element change = animation("animate", name);
    add_keys(change, keys, spell);
    element.content += change.text();
  }

  void place(Element& element, const Track& track) const {
    const std::array<std::tuple<const char*, std::vector<Key>, int, std::string_view>, 3> parts{
        {{"translate", track.position(), places_for(track.outer_magnification), "0 0"},
         {"rotate", track.rotation(), 3, "0"},
         {"scale", track.scale(), 6, "1 1"}}};
    const bool moves =
        std::ranges::any_of(parts, [](const auto& part) { return std::get<1>(part).size() > 1; });
    std::string first;
    for (const auto& [type, keys, places, usual] : parts) {
      if (keys.size() == 1 && spelled(keys[0].value, places) == usual) continue;
      Element change = animation("animateTransform", "transform").set("type", type);
      if (!first.empty()) change.set("additive", "sum");
      first += fmt::format("{}({})", type, spelled(keys[0].value, places));
      if (!moves) continue;
      add_keys(change, keys, with_places(places));
      element.content += change.text();
    }
    if (!first.empty()) element.set("transform", first);
  }

  /// Unless it lasts as long as what holds it.
  void show(Element& element, const Track& track, std::int64_t first, std::int64_t end) const {
    if (track.first == first && track.end == end) return;
    if (track.first > 0) element.set("display", "none");
    std::string values = track.first > 0 ? "none;inline" : "inline";
    std::string times =
        track.first > 0 ? "0;" + share(static_cast<double>(track.first) - lead) : "0";
    if (track.end < timeline_.frames) {
      values += ";none";
      times += ";" + share(static_cast<double>(track.end) - lead);
    }
    element.content += animation("animate", "display")
                           .set("calcMode", "discrete")
                           .set("values", values)
                           .set("keyTimes", times)
                           .text();
  }

  /// Equal definitions are shared.
  std::string define(Element element) {
    const auto [known, added] = ids_.try_emplace(element.text(), fmt::format("a{}", ids_.size()));
    if (added) definitions_ += element.set("id", known->second).text();
    return fmt::format("url(#{})", known->second);
  }

  std::string define(const Gradient& gradient, const Transform& into) {
    Element element{gradient.radial ? "radialGradient" : "linearGradient"};
    element.set("gradientUnits", "userSpaceOnUse")
        .set("gradientTransform", matrix(into * *gradient.placing));
    if (gradient.radial) {
      element.set("cx", "0")
          .set("cy", "0")
          .set("r", "1")
          .set("fx", decimal(gradient.focus.x, 4))
          .set("fy", decimal(gradient.focus.y, 4));
    } else {
      element.set("x2", "1");
    }
    if (gradient.spread != Gradient::Spread::Pad)
      element.set("spreadMethod",
                  gradient.spread == Gradient::Spread::Repeat ? "repeat" : "reflect");
    for (const auto& [offset, colour] : plain_stops(gradient, {1, 1, 1, 1})) {
      Element stop{"stop"};
      stop.set("offset", decimal(offset, 4))
          .set("stop-color", to_hex({colour.red, colour.green, colour.blue}));
      element.content += stop.set("stop-opacity", decimal(colour.alpha, 3)).text();
    }
    return define(element);
  }

  /// Its outline never changes.
  Element image(const Track& track) {
    const Node& look = track.look();
    if (is_tinted(track)) losses_.insert("images are not tinted");
    const auto [known, added] =
        images_.try_emplace(look.image.get(), fmt::format("i{}", images_.size()));
    if (added) {
      Element picture{"image"};
      picture.set("id", known->second)
          .set("width", "1")
          .set("height", "1")
          .set("preserveAspectRatio", "none");
      definitions_ += picture.set("xlink:href", data_uri(*look.image)).text();
    }
    const Box box = bounds(*look.path);
    Element use{"use"};
    use.set("xlink:href", "#" + known->second)
        .set("transform", matrix({box.size().x, 0, 0, box.size().y, box.low.x, box.low.y}));
    Element clipped{"g", "", use.text()};
    animate(clipped, "opacity", track.alpha(&Node::fill), with_places(3), "1");
    return clipped.set("clip-path", define(Element{"clipPath", "", outline(track, {}).text()}));
  }

  /// `into` leads to the coordinates in which the pen is round.
  [[nodiscard]] Element outline(const Track& track, const Transform& into) const {
    const Node& look = track.look();
    const int places = places_for(track.magnification);
    Element element{look.path ? "path" : "circle"};
    if (!look.path) {
      animate(element, "r", track.length([](const Node& node) { return node.radius; }),
              with_places(places));
      return element;
    }
    animate(element, "d", track.points(), [&](const Numbers& numbers) {
      std::string data;
      auto next = numbers.begin();
      for (const Path::Verb verb : look.path->verbs) {
        data += "MLCZ"[static_cast<int>(verb)];
        for (int left = verb == Path::Verb::Cubic   ? 3
                        : verb == Path::Verb::Close ? 0
                                                    : 1;
             left > 0; --left, next += 2) {
          const Point point = into({next[0], next[1]});
          data += spelled({point.x, point.y}, places) + (left > 1 ? " " : "");
        }
      }
      return data;
    });
    if (look.even_odd) element.set(look.is_group ? "clip-rule" : "fill-rule", "evenodd");
    return element;
  }

  /// False if it never shows.
  bool paint(Element& element, const std::string& name, const Track& track, Paint Node::*which,
             const Transform& into) {
    const std::vector<Key> alpha = track.alpha(which);
    if (alpha.size() == 1 && alpha[0].value[0] <= 0) return false;
    const Node& look = track.look();
    if (const auto& gradient = (look.*which).gradient) {
      element.set(name, define(*gradient, into));
    } else {
      animate(element, name, track.colour(which),
              [](const Numbers& rgb) { return to_hex(from_rgb(rgb[0], rgb[1], rgb[2])); });
    }
    animate(element, name + "-opacity", alpha, with_places(3), "1");
    return true;
  }

  void add_pen(Element& element, const Track& track) const {
    const int places = places_for(track.magnification);
    animate(element, "stroke-width", track.length([](const Node& node) { return node.thickness; }),
            with_places(places));
    const Pen* pen = track.look().pen.get();
    if (!pen) return;
    element.set("stroke-linecap",
                std::array{"butt", "round", "square"}[static_cast<std::size_t>(pen->cap)]);
    element.set("stroke-linejoin",
                std::array{"miter", "round", "bevel"}[static_cast<std::size_t>(pen->join)]);
    element.set("stroke-miterlimit", decimal(pen->miter_limit, 2));
    if (pen->dashes.empty()) return;
    element.set("stroke-dasharray", spelled(pen->dashes, places + 1));
    animate(element, "stroke-dashoffset",
            track.length([](const Node& node) { return node.pen->dash_offset; }),
            with_places(places), "0");
  }

  Element shape(const Track& track) {
    const Node& look = track.look();
    const bool squashed = look.pen && look.path && look.pen->nib != Transform{};
    const Transform into = squashed ? inverse(look.pen->nib) : Transform{};
    Element element = outline(track, into);
    if (look.image || !paint(element, "fill", track, &Node::fill, into))
      element.set("fill", "none");
    if (paint(element, "stroke", track, &Node::stroke, into)) add_pen(element, track);
    if (look.image) return {"g", "", image(track).text() + element.text()};
    return squashed ? Element{"g", "", element.set("transform", matrix(look.pen->nib)).text()}
                    : element;
  }

  /// Far beyond the canvas, since the usual region cuts a blur off.
  static Element& reaching_far(Element& element, const char* units, const Track& track) {
    const double reach = 20'000 / std::min(track.magnification, 1.0);
    const std::string start = decimal(-reach, 1);
    const std::string side = decimal(2 * reach, 1);
    return element.set(units, "userSpaceOnUse")
        .set("x", start)
        .set("y", start)
        .set("width", side)
        .set("height", side);
  }

  void add_blur(Element& element, const Track& track) {
    const Effects& effects = *track.look().effects;
    std::vector<Key> deviations = track.length([](const Node& node) { return node.effects->blur; });
    for (Key& key : deviations) {
      if (effects.blur_across < 1) key.value.push_back(key.value[0] * effects.blur_across);
    }
    Element blur{"feGaussianBlur"};
    animate(blur, "stdDeviation", deviations, with_places(places_for(track.magnification)));
    Element filter{"filter", "", blur.text()};
    const std::string link = define(reaching_far(filter, "filterUnits", track));
    if (effects.blur_across == 1) {
      element.set("filter", link);
      return;
    }
    // A filter blurs only along its own axes.
    Element upright{"g", "", element.content};
    Element turned{"g", "", upright.set("transform", matrix(turn_by(-effects.blur_angle))).text()};
    element.content =
        turned.set("transform", matrix(turn_by(effects.blur_angle))).set("filter", link).text();
  }

  Element group(const Track& track) {
    const Node& look = track.look();
    Element element{"g", "", all(track.members, track.first, track.end)};
    if (look.path)
      element.set("clip-path", define(Element{"clipPath", "", outline(track, {}).text()}));
    if (!look.effects) return element;
    if (look.effects->tiled) element.set("shape-rendering", "crispEdges");
    if (look.effects->blend != Blend::Normal)
      element.set("style", fmt::format("mix-blend-mode:{}",
                                       blend_names[static_cast<std::size_t>(look.effects->blend)]));
    else if (look.effects->isolated)
      element.set("style", "isolation:isolate");
    if (look.effects->matted) {
      Element mask{"mask", "", all(track.matte, track.first, track.end)};
      element.set("mask", define(reaching_far(mask, "maskUnits", track)));
    }
    if (look.effects->blur > 0) add_blur(element, track);
    return element;
  }

  std::string all(const std::list<Track>& tracks, std::int64_t first, std::int64_t end) {
    std::string text;
    for (const Track& track : tracks) {
      Element element = track.look().is_group ? group(track) : shape(track);
      place(element, track);
      animate(element, "opacity", track.opacity(), with_places(3), "1");
      show(element, track, first, end);
      text += element.tag == "g" && element.attributes.empty() && track.samples.size() == 1 &&
                      track.first == first && track.end == end
                  ? element.content
                  : element.text();
    }
    return text;
  }

  const Timeline& timeline_;
  std::set<std::string>& losses_;
  std::string definitions_;
  std::map<std::string, std::string> ids_;
  std::map<const Bitmap*, std::string> images_;
};

}  // namespace

std::string to_svg(const Timeline& timeline, std::set<std::string>& losses) {
  if (timeline.had_motion_blur) losses.insert("motion blur is left out");
  losses.insert(timeline.flattener.losses.begin(), timeline.flattener.losses.end());
  return Writer(timeline, losses).write();
}

}  // namespace appl::output
