// The attributes that every picture has. A row with no word is only blended and saved.
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::choice;
using vm::field;
using vm::Finish;
using vm::Style;

std::vector<vm::Attribute> paints() {
  return {{.word = "FILL", .key = "fill", .access = field<&Style::fill>(), .help = R"(
  The paint inside a picture. It is a colour, a gradient or 'none', and text
  may give any CSS colour. Closed shapes and text start filled white. Set on a
  group or a collection, it goes to every member.
    NEWCIRCLE P.ball WITH FILL 'tomato'
    ANIMATE FILL of P.ball to '#4080ff')"},
          {.word = "FILLRULE",
           .key = "fillRule",
           .access = choice<&Finish::even_odd>(),
           .choices = "nonzero evenodd",
           .help = R"(
  What counts as inside an outline that crosses itself. It is 'nonzero', as at
  first, or 'evenodd', under which overlaps are holes.
    NEWPATH P.0 as 'M0 0H1V1H0Z M.2 .2H.8V.8H.2Z' WITH FILLRULE 'evenodd')"},
          {.word = "I",
           .key = "intensity",
           .access = field<&Style::intensity>(),
           .of_points = true,
           .help = R"(
  A picture's intensity, which multiplies its colours. It starts as 1. At 0
  the picture is black, not clear; for that, use OPACITY.
    NEWCIRCLE P.lamp WITH FILL 'gold'
    ANIMATE I of P.lamp to 0.3)"},
          {.word = "_DRAWN", .key = "drawn", .access = field<&Style::drawn>()},
          {.key = "written", .access = field<&Finish::written>()},
          {.key = "ownPaint", .access = field<&Finish::own_paint>()},
          {.key = "fillInk", .access = field<&Finish::fill_ink>(), .least = 0, .jumps = true},
          {.key = "strokeInk", .access = field<&Finish::stroke_ink>(), .least = 0, .jumps = true},
          {.word = "_TILED", .key = "tiled", .access = field<&Finish::tiled>(), .of_whole = true}};
}

std::vector<vm::Attribute> strokes() {
  return {
      {.word = "STROKE", .key = "stroke", .access = field<&Style::stroke>(), .help = R"(
  The paint along a picture's outline. It is a colour, a gradient or 'none'.
  Lines and other open shapes start stroked white, and closed ones have no
  stroke until you set it.
    NEWSTAR P.star WITH RADIUS 0.5, FILL 'none', STROKE 'gold')"},
      {.word = "THICKNESS", .key = "thickness", .access = field<&Style::thickness>(), .help = R"(
  The width of a picture's stroke. It is in screen units, not pixels, and
  starts as 0.01. A closed shape shows it only once it has a STROKE.
    NEWLINE P.rod from -1,0 to 1,0 WITH THICKNESS 0.05)"},
      {.word = "TRIMSTART",
       .key = "trimStart",
       .access = field<&Style::trim_start>(),
       .help = R"(
  The part of a picture's outline that is stroked. Each is a share of its
  length, and they start as 0 and 1. The fill is not trimmed.
    NEWLINE P.trail from -1,0 to 1,0 WITH TRIMEND 0
    ANIMATE TRIMEND of P.trail to 1
    ANIMATE TRIMSTART of P.trail to 1)",
       .heading = "TRIMSTART TRIMEND"},
      {.word = "TRIMEND", .key = "trimEnd", .access = field<&Style::trim_end>()},
      {.word = "DASH", .key = "dashes", .access = field<&Pen::dashes>(), .help = R"(
  The pattern of dashes in a picture's stroke. It is one length, or lengths
  that are drawn and skipped in turn; [] is solid, as at first. Dashes have
  round ends, so the gaps must be longer than THICKNESS to show.
    NEWLINE P.path from -1,0 to 1,0 WITH DASH [0.1, 0.05])"},
      {.word = "DASHOFFSET", .key = "dashOffset", .access = field<&Pen::dash_offset>(), .help = R"(
  How far into its DASH a stroke starts. Animate it for marching dashes.
    NEWCIRCLE P.ring WITH STROKE 'gold', DASH 0.05
    ANIMATE DASHOFFSET of P.ring by 0.5 using LINEAR)"},
      {.word = "LINECAP",
       .key = "cap",
       .access = choice<&Pen::cap>(),
       .choices = "butt round square",
       .help = R"(
  The shape of a stroke's ends and corners. LINECAP is 'round', 'butt' or
  'square', and LINEJOIN is 'round', 'miter' or 'bevel'. Both start as 'round'.
    NEWSTAR P.star WITH STROKE 'gold', THICKNESS 0.03, LINEJOIN 'miter')",
       .heading = "LINECAP LINEJOIN"},
      {.word = "LINEJOIN",
       .key = "join",
       .access = choice<&Pen::join>(),
       .choices = "miter round bevel"},
      {.word = "ARROWHEAD",
       .key = "heads",
       .access = choice<&Finish::heads>(),
       .choices = "none end start both",
       .help = R"(
  Which ends of a stroke have heads, and their size. ARROWHEAD is 'none',
  'start', 'end' or 'both'. HEADSIZE is a factor, and starts as 1.
    NEWARC P.turn WITH RADIUS 0.5, ARROWHEAD 'end', HEADSIZE 1.5)",
       .heading = "ARROWHEAD HEADSIZE"},
      {.word = "HEADSIZE",
       .key = "headSize",
       .access = field<&Finish::head_size>(),
       .least = 0,
       .stops = true},
      {.key = "miterLimit", .access = field<&Pen::miter_limit>(), .least = 1},
      {.key = "nib", .access = field<&Pen::nib>()}};
}

std::vector<vm::Attribute> effects() {
  return {
      {.word = "OPACITY",
       .key = "opacity",
       .access = field<&Style::opacity>(),
       .of_whole = true,
       .help = R"(
  How solid a picture is. It runs from 0, which is invisible, to 1, where it
  starts. A group fades as a whole, while a collection sets it on each member.
    NEWCIRCLE P.ghost WITH OPACITY 0.4)"},
      {.key = "faded", .access = field<&Style::faded>(), .jumps = true, .of_whole = true},
      {.key = "unfaded", .access = field<&Style::unfaded>(), .jumps = true, .of_whole = true},
      {.word = "LAYER",
       .key = "layer",
       .access = field<&Style::layer>(),
       .of_whole = true,
       .help = R"(
  Which pictures are drawn in front. A higher layer covers a lower one, and
  within a layer later pictures cover earlier ones. It starts as 0, and a
  group's members are ordered only among themselves.
    NEWSTAR P.star WITH FILL 'gold', LAYER 1
    NEWCIRCLE P.disc WITH FILL 'navy')"},
      {.word = "DEPTH",
       .key = "depth",
       .access = field<&Finish::depth>(),
       .least = -1 + 1e-16,
       .wanted = "a number above -1, where the camera is",
       .of_whole = true,
       .help = R"(
  How far behind the screen a picture is. The camera starts 1 in front, so at a
  depth of 1 a picture pans half as fast. Within a LAYER, deeper pictures are
  drawn behind. A group's members move at the group's depth.
    NEWCIRCLE P.moon WITH DEPTH 9; NEWSTAR P.near at 0,-0.5
    MOVE CAMERA by 1,0 over 2s)"},
      {.word = "BLEND",
       .key = "blend",
       .access = choice<&Finish::blend>(),
       .choices = "normal multiply screen overlay darken lighten color-dodge color-burn hard-light "
                  "soft-light difference exclusion hue saturation color luminosity add",
       .of_whole = true,
       .help = R"(
  How a picture mixes with what is behind it. It is 'normal', 'add', or a mode
  of CSS such as 'multiply', 'screen', 'overlay' or 'difference'.
    NEWCIRCLE P.red at -0.05,0 WITH FILL 'red'
    NEWCIRCLE P.green at 0.05,0 WITH FILL 'lime', BLEND 'add')"},
      {.word = "BLUR",
       .key = "blur",
       .access = field<&Finish::blur>(),
       .least = 0,
       .stops = true,
       .of_whole = true,
       .help = R"(
  How far a picture is blurred, in screen units. It is a Gaussian's standard
  deviation, and starts as 0.
    NEWTEXT P.title as 'Focus' WITH BLUR 0.05
    ANIMATE BLUR of P.title to 0)"},
      {.word = "SHADOW",
       .key = "shadow",
       .access = field<&Finish::shadow>(),
       .of_whole = true,
       .help = R"(
  The colour, place and softness of a picture's shadow. SHADOW starts as 'none',
  SHADOWOFFSET as [0.015, -0.015] and SHADOWBLUR as 0.015. A bright shadow with
  no offset is a glow.
    NEWSTAR P.star WITH SHADOW 'gold', SHADOWOFFSET [0, 0], SHADOWBLUR 0.04)",
       .heading = "SHADOW SHADOWOFFSET SHADOWBLUR"},
      {.word = "SHADOWOFFSET",
       .key = "shadowOffset",
       .access = field<&Finish::shadow_offset>(),
       .of_whole = true},
      {.word = "SHADOWBLUR",
       .key = "shadowBlur",
       .access = field<&Finish::shadow_blur>(),
       .least = 0,
       .stops = true,
       .of_whole = true},
      {.word = "CLIP",
       .key = "clip",
       .access = field<&Picture::clip>(),
       .of_whole = true,
       .help = R"(
  Another picture, through which this one is seen. A CLIP shows what is inside
  its outline, and a MATTE shows as much as it is itself opaque. NONE, as at
  first, hides nothing. Hide that picture unless it should be drawn too.
    NEWCIRCLE P.hole WITH RADIUS 0.4; HIDE P.hole
    NEWSTAR P.star WITH RADIUS 0.6, CLIP P.hole)",
       .heading = "CLIP MATTE"},
      {.word = "MATTE", .key = "matte", .access = field<&Picture::matte>(), .of_whole = true},
      {.word = "MATTEMODE",
       .key = "matteMode",
       .access = choice<&Finish::matte_by_luminance>(),
       .choices = "alpha luminance",
       .of_whole = true,
       .help = R"(
  What a picture's MATTE counts by. It is 'alpha', as at first, or 'luminance',
  under which white shows the picture and black hides it.
    NEWRECTANGLE P.fade WITH FILL LINEARGRADIENT(['black', 'white']); HIDE P.fade
    NEWSTAR P.star WITH MATTE P.fade, MATTEMODE 'luminance')"},
      {.key = "blurAngle", .access = field<&Finish::blur_angle>(), .of_whole = true},
      {.key = "blurAcross",
       .access = field<&Finish::blur_across>(),
       .least = 0,
       .most = 1,
       .of_whole = true},
      {.key = "cropped", .access = field<&Finish::cropped>(), .of_whole = true},
      {.word = "_UNMEASURED",
       .key = "unmeasured",
       .access = field<&Finish::unmeasured>(),
       .of_whole = true},
      {.word = "_ISOLATED",
       .key = "isolated",
       .access = field<&Finish::isolated>(),
       .of_whole = true}};
}

}  // namespace

void install_styles(Library& library) {
  static const std::array tables{paints(), strokes(), effects()};
  for (const std::vector<vm::Attribute>& table : tables) {
    for (const vm::Attribute& row : table) library.style(row);
  }
}

}  // namespace appl::stdlib
