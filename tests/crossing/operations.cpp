// The columns of the table. Each checks a law, and none compares with a stored picture.
#include <cmath>

#include "runtime/frame/extent.hpp"
#include "tests/crossing/cell.hpp"

namespace appl::test {
namespace {

using Film = Cell::Film;

const std::string one_second = "\nPAUSE for 1s\n";
/// A collection's members may be on the screen in their own right.
const std::string delete_it =
    "IF P.it ISAGGREGATE THEN FOREACH P.each in P.it DO DELETE P.each\nDELETE P.it\n";

bool is_sound(const Kind& kind) { return kind.name == "sound"; }

void expect_goes_on_alike(Cell& cell, const Film& film, bool exactly = true) {
  const Film plain = cell.film(slow_rate, one_second);
  const auto expect = [&](const Image& got, const Image& wanted, const std::string& law) {
    if (exactly) return cell.expect_same(got, wanted, law);
    cell.expect_alike(got, wanted, law);
  };
  expect(film[film.frames.size() - slow_rate], plain[1], "it draws the same");
  expect(film[film.frames.size() - 1], plain[slow_rate], "it draws the same a second later");
}

/// Box2D begins again without the forces that it last found.
bool is_exact(const Kind& kind) { return kind.head.find("USE physics") == std::string::npos; }

void alone(Cell& cell) {
  const Film film = cell.film(slow_rate, one_second);
  cell.expect(ink_of(film[0]).empty() == cell.kind.unseen,
              "it draws something, unless it is unseen");
  cell.expect((count_changed(film[0], film[slow_rate]) > 0) == cell.kind.lives,
              "it changes only if it lives");
  cell.expect_alike(look_of(*film.frames[0], {.cairo_only = true}), film[0], "Cairo draws the same",
                    8);
  cell.first_kept = slow_rate;
  cell.expect_same(cell.film(slow_rate, one_second)[0], film[slow_rate],
                   "a range or shard, which skips frames, draws the same");
}

void copy(Cell& cell) {
  expect_goes_on_alike(cell, cell.film(slow_rate, "P.it -> P.twin\n" + delete_it + one_second),
                       is_exact(cell.kind));
}

void save(Cell& cell) {
  cell.film(slow_rate, "SAVE 'saved'");
  // With time enough for a LET of SECONDS.
  const Film film = cell.perform_script(
      slow_rate, fmt::format("PAUSE for {}\nRESTORE 'saved'{}", slow_rate / 3, one_second), {});
  cell.expect(film.messages.empty(), film.messages);
  expect_goes_on_alike(cell, film, is_exact(cell.kind));
}

void instance(Cell& cell) {
  const Film film = cell.film(
      slow_rate,
      "NEWINSTANCE P.twin from P.it\nLET POSITION of P.twin be P.it\nHIDE P.it" + one_second);
  expect_goes_on_alike(cell, film, false);
}

void held(Cell& cell) {
  if (is_sound(cell.kind)) return;
  expect_goes_on_alike(cell, cell.film(slow_rate, "NEWGROUP P.holder as [P.it]" + one_second),
                       false);
  expect_goes_on_alike(
      cell, cell.film(slow_rate, "NEWPIX P.holder as [P.it]\nTAKE P.it from SCREEN" + one_second));
}

void spaced(Cell& cell) {
  // A capture is not flat, so a space shows it in perspective.
  if (is_sound(cell.kind) || cell.kind.name == "captured-figure") return;
  expect_goes_on_alike(
      cell, cell.film(slow_rate, "USE space; NEWSPACE P.stage; PUT P.it into P.stage" + one_second),
      false);
  // A kind's own words must work there too.
  Kind inside = cell.kind;
  inside.head += "USE space; NEWSPACE P.stage; SETCONTEXT P.stage\n";
  Cell other(inside);
  expect_goes_on_alike(cell, other.film(slow_rate, one_second), false);
  for (const std::string& fault : other.faults) cell.faults.push_back(fault);
}

Transform turn(double angle) {
  return {std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)};
}

/// Each follows the last, and so is done to a picture that is already turned and stretched.
void placed(Cell& cell) {
  struct Change {
    const char* statement;
    Transform linear;
    bool along_own_axes;
    int leeway = 16;
  };
  static const std::array changes{Change{"MOVE P.it by 0.2,-0.1", {}, false},
                                  Change{"ROTATE P.it by 0.7", turn(0.7), false},
                                  Change{"SCALEUP SCALE of P.it by 0.8", scale_by(0.8), false},
                                  Change{"SCALEX of P.it = -1", {.xx = -1}, true},

                                  // Pens, dashes and arrowheads keep their shapes.
                                  Change{"SHEAR of P.it = 0.4", {.xy = 0.4}, true, 60}};
  const std::string report =
      "P.probe = IF P.it ISAGGREGATE THEN FIRST of P.it ELSE P.it\nPRINT WORLDX of P.probe, WORLDY "
      "of P.probe, ANGLE of P.it\n";
  // What it does next depends on where it is, so it is kept from doing anything.
  std::string statements = "SUSPEND ALL\n";
  for (const Change& change : changes)
    statements += fmt::format("{0}{1}\n{0}PAUSE for 1\n", report, change.statement);
  const Film film = cell.film(quick_rate, statements);
  for (std::size_t at = 0; at < changes.size(); ++at) {
    const std::vector<double> before = film.numbers(2 * at);
    const std::vector<double> after = film.numbers(2 * at + 1);
    const double axes = changes[at].along_own_axes ? before[2] : 0;
    const Transform change = shift_by({after[0], after[1]}) * turn(axes) * changes[at].linear *
                             turn(-axes) * shift_by({-before[0], -before[1]});
    // A shadow's offset is not the picture's own to turn.
    if (cell.kind.block.find("SHADOW") != std::string::npos && at != 0 && at != 2) continue;
    cell.expect_alike(film[at + 1], moved(film[at], change), changes[at].statement,
                      changes[at].leeway);
  }
  cell.expect(std::abs(film.numbers(1)[0] - film.numbers(0)[0] - 0.2) < 1e-9,
              "it moves as far as it is told");
}

void viewed(Cell& cell) {
  const Film film = cell.film(quick_rate,
                              "MOVE CAMERA to 0.1,0.2; ANGLE of CAMERA = 0.5; ZOOM of CAMERA = "
                              "0.9; PAUSE for 1\nSCALEY of CAMERA = -1; PAUSE for 1");
  const Transform view = scale_by(0.9) * turn(-0.5) * shift_by({-0.1, -0.2});
  cell.expect_alike(film[1], moved(film[0], view), "the camera moves its image");
  cell.expect_alike(film[2], moved(film[1], {.yy = -1}), "a mirrored camera mirrors it");
}

/// Its frames are a hair after the start, a hair each side of the middle, a hair before the end,
/// and the end. Then comes the model itself.
void expect_morph(Cell& cell, const std::string& before, const std::string& picture,
                  const std::string& model) {
  const Film film = cell.film(quick_rate, fmt::format(R"({0}
SUSPEND ALL; PAUSE for 1
MORPH {1} into {2} over 5 using @(t) [1e-4, 0.4999, 0.5001, 0.9999, 1][5*t]
HIDE {1}; SHOW {2}; PAUSE for 1)",
                                                      before, picture, model));
  cell.expect_alike(film[2], film[1], "it starts as it was");
  cell.expect_alike(film[4], film[3], "it does not jump half way");
  cell.expect_alike(film[6], film[5], "it does not jump at the end");
  cell.expect_alike(film[6], film[7], "it ends as the model");
  cell.expect(count_changed(film[3], film[1]) > 0 && count_changed(film[3], film[7]) > 0,
              "half way it is neither");
}

const std::string other_shape =
    "NEWSTAR P.other at -0.2,0.1 WITH RADIUS 0.3, FILL 'teal', STROKE 'pink', THICKNESS 0.04, "
    "ANGLE 1, SCALE 1.2\n";
const std::string other_group = R"(NEWGROUP P.other at -0.1,-0.2 WITH ANGLE -0.3
SETCONTEXT P.other
NEWRECTANGLE P.one WITH WIDTH 0.6, FILL 'olive'; NEWCIRCLE P.two at 0.2,0.2 WITH FILL 'pink'
RESTORECONTEXT
)";

void morph_from(Cell& cell) {
  if (is_sound(cell.kind))
    return cell.expect_refusal(other_shape + "MORPH P.it into P.other", "cannot be morphed");
  for (const std::string& other : {other_shape, other_group})
    expect_morph(cell, other + "HIDE P.other", "P.it", "P.other");
}

void morph_into(Cell& cell) {
  if (is_sound(cell.kind))
    return cell.expect_refusal(other_shape + "MORPH P.other into P.it", "cannot be morphed");
  for (const std::string& other : {other_shape, other_group})
    expect_morph(cell, other + "HIDE P.it", "P.other", "P.it");
}

void appearing(Cell& cell) {
  const std::array words{"DRAW", "WRITE", "FADEIN"};
  const Film film = cell.film(slow_rate,
                              "FADEOUT P.it over 0; DRAW P.it over 3; WRITE P.it over 3; FADEOUT "
                              "P.it over 0; FADEIN P.it over 3");
  const Film plain = cell.film(slow_rate, "PAUSE for 9");
  for (std::size_t at = 0; at < words.size(); ++at) {
    cell.expect(cell.kind.unseen || count_changed(film[3 * at + 1], plain[3 * at + 1]) > 0,
                fmt::format("{} does something", words[at]));
    cell.expect_same(film[3 * at + 3], plain[3 * at + 3],
                     fmt::format("{} ends as it began", words[at]));
  }
}

void warp(Cell& cell) {
  const std::string statements = "NEWWARP P.bent from P.it with @(XS, YS) [XS, YS]\nPAUSE for 1";
  if (cell.kind.unseen) return cell.expect_refusal(statements, "no outline to bend");
  if (cell.kind.head.find("USE space") != std::string::npos)
    return cell.expect_refusal(statements, "cannot be bent");
  const Film film = cell.film(quick_rate, statements);
  cell.expect_alike(film[1], film[0], "a warp that bends nothing looks the same");
}

void cutting(Cell& cell) {
  const Film film = cell.film(quick_rate, R"(HIDE P.it
NEWRECTANGLE P.sheet WITH WIDTH 4, HEIGHT 4, MATTE P.it
PAUSE for 1
MATTE of P.sheet = NONE; CLIP of P.sheet = P.it
PAUSE for 1
CLIP of P.sheet = [P.it, P.it]
PAUSE for 1)");
  cell.expect_alike(film[1], alpha_of(look_of(*film.frames[0], {.transparent = true})),
                    "as a matte it lets through what it covers");
  cell.expect_alike(film[3], film[2], "as a clip it is the same in a list");
}

void measured(Cell& cell) {
  // Bounds leave out strokes, arrowheads, blurs and shadows.
  constexpr double margin = 0.2;
  const Film film =
      cell.film(quick_rate, "PRINT LEFT of P.it, BOTTOM of P.it, RIGHT of P.it, TOP of P.it");
  const std::vector<double> edges = film.numbers(0);
  const std::vector<Point> ink = ink_of(film[0]);
  if (ink.empty()) return;
  cell.expect(
      contains(grown({{edges[0], edges[1]}, {edges[2], edges[3]}}, margin), box_around(ink)),
      "its bounds hold its ink");
  InputEvent touch = InputEvent::stylus(ink[0], true);
  touch.tick = quick_rate / 3 + 1;
  const Film pointing = cell.film(quick_rate, R"(P.hit = INPUT
WHILE P.hit <> NONE AND P.hit <> P.it DO P.hit = PARENT of P.hit
PRINT P.hit = P.it)",
                                  {touch});
  cell.expect(pointing.lines == std::vector<std::string>{"TRUE"}, "a click on its ink finds it");
}

/// It is made in a command, so that no name outlives it.
void deleted(Cell& cell) {
  RecordingHost host;
  Engine engine(host, {.rate = slow_rate});
  Console console(engine);
  const auto say = [&](const std::string& text) {
    console.enter({cell.kind.file, text});
    while (!console.is_free()) engine.step(100'000);
    const std::string messages = host.warnings + engine.take_messages();
    cell.expect(messages.empty(), messages);
  };
  say(fmt::format("{}DEFINE MAKE\n{}\nEND\nMAKE\nPAUSE for 2", cell.kind.head, cell.kind.block));
  std::vector<std::weak_ptr<const Path>> paths;
  for (const auto frame = engine.frame(); const Node& node : frame->nodes) {
    // A streak of particles is one line that every engine shares.
    if (cell.kind.name != "emitter") paths.push_back(node.path);
  }
  say("FOREACH P.each in JOIN(SCREEN, OVERLAY) DO DELETE P.each\nP.each = NONE\nPAUSE for 3");
  cell.expect(engine.frame()->nodes.empty(), "nothing is drawn");
  cell.expect(console.agenda().empty(), "nothing runs");
  say("FOR pass = 1 to 20 DO GARBAGE = REPEATED(0, 40000)");
  cell.expect(std::ranges::all_of(paths, [](const auto& path) { return path.expired(); }),
              "its outlines are freed");
}

}  // namespace

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all{
      {"alone", alone},           {"copy", copy},           {"save", save},
      {"instance", instance},     {"held", held},           {"spaced", spaced},
      {"placed", placed},         {"viewed", viewed},       {"morph-from", morph_from},
      {"morph-into", morph_into}, {"appearing", appearing}, {"warp", warp},
      {"cutting", cutting},       {"measured", measured},   {"deleted", deleted}};
  return all;
}

}  // namespace appl::test
