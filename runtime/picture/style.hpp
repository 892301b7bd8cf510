#pragma once

#include <appl/space.hpp>

/// How a picture is painted. The library's table of styles says what scripts call each field.
#include "runtime/frame/extent.hpp"

namespace appl::vm {

/// The styles that few pictures have.
struct Finish {
  enum class Heads : std::uint8_t { None, End, Start, Both };
  /// Whether MAKEPARTS has been asked for a group's parts. It never is if they are kept.
  enum class Parts : std::uint8_t { Unmade, Made, Kept };
  /// While WRITE is under way, this many letters are partly drawn.
  static constexpr double letters_at_once = 4;
  /// In pixels. What is no wider has too little ink to change one.
  static constexpr double first_cutoff = 0.05;

  Heads heads = Heads::None;
  double head_size = 1;
  bool even_odd = false;
  double written = Box::far;  ///< How many letters WRITE has begun.
  bool own_paint = false;     ///< It does not take the FILL or STROKE of what holds it.
  bool tiled = false;         ///< Its members meet edge to edge, and no seam may show.

  double fill_ink = 0;  ///< How much of its SVG's INK its fill is.
  double stroke_ink = 0;

  Blend blend = Blend::Normal;
  bool isolated = false;
  bool cropped = false;     ///< Its bounds leave out what its clip cuts off.
  bool unmeasured = false;  ///< It counts in no bounds at all.
  bool matte_by_luminance = false;
  double blur = 0;
  double blur_angle = 0;  ///< These two are as in Effects.
  double blur_across = 1;
  Colour shadow{0, 0, 0, 0};
  Point shadow_offset{0.015, -0.015};
  double shadow_blur = 0.015;
  Paint filter{};  ///< A shader.
  double depth = 0;

  Prop::Shading shading = Prop::Shading::Smooth;
  double shine = 0.25;
  bool fixed_thickness = false;
  bool is_outlined = false;
  bool is_reused = false;

  double cutoff = first_cutoff;
  double stand_in = 0;
  double parts_seed = 0;  ///< Of a stand-in, for the parts that it stands for.
  Parts parts = Parts::Unmade;
  bool is_made_part = false;
  std::string
      given_styles{};  ///< The words of those that later parts are to have too, each after a space.

  bool operator==(const Finish&) const = default;

  /// How far its blur and its shadow reach beyond the picture.
  [[nodiscard]] double spill() const {
    return blur_reach * blur +
           (shadow.alpha > 0 ? length(shadow_offset) + blur_reach * shadow_blur : 0);
  }
};

/// Of a part of a style that is shared, and null while it is as it starts.
template <typename Part>
const Part& settings(const std::shared_ptr<const Part>& part) {
  static const Part plain;
  return part ? *part : plain;
}

template <typename Part, typename Field>
void change_setting(std::shared_ptr<const Part>& part, Field Part::*field,
                    std::type_identity_t<Field> value) {
  if (settings(part).*field == value) return;
  Part changed = settings(part);
  changed.*field = std::move(value);
  part = changed == Part{} ? nullptr : std::make_shared<const Part>(std::move(changed));
}

struct Style {
  Paint fill{};
  Paint stroke{};
  double thickness = 0.01;
  double opacity = 1;
  double intensity = 1;
  double trim_start = 0;
  double trim_end = 1;
  double layer = 0;
  double drawn = 1;  ///< How far DRAW has got.
  /// While its opacity is still where a fade left it, `unfaded` is what FADEIN gives back.
  double faded = -1;
  double unfaded = 1;
  std::shared_ptr<const Pen> pen{};
  std::shared_ptr<const Finish> finish{};

  [[nodiscard]] bool is_whole() const { return drawn >= 1 && trim_start <= 0 && trim_end >= 1; }
};

/// Its own, if it has been given one.
inline double cutoff_of(const Style& style, double otherwise) {
  return style.finish && style.finish->cutoff != Finish::first_cutoff ? style.finish->cutoff
                                                                      : otherwise;
}

}  // namespace appl::vm
