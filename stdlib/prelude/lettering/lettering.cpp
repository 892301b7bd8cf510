#include "stdlib/prelude/lettering/lettering.hpp"

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::stdlib {
namespace {

/// For text whose letters differ in colour, or in how far they are written.
void add_letters(const Picture& picture, const Lettering& text, const TextOutline& shaped,
                 const Node& whole, std::vector<Node>& nodes) {
  const vm::Style& style = picture.style;
  const Box box = bounds(shaped.path);
  Node plain = whole;
  plain.transform = scale_by(text.size);
  plain.opacity = 1;
  plain.thickness /= text.size;
  for (Paint* paint : {&plain.fill, &plain.stroke}) *paint = carried(*paint, box, {});
  double begun = vm::settings(style.finish).written;
  const double written = std::min(style.drawn, begun / (static_cast<double>(shaped.letters.size()) +
                                                        vm::Finish::letters_at_once));
  const auto add_patches = [&](bool behind) {
    for (const TextOutline::Patch& patch : shaped.patches) {
      if (patch.behind != behind || written <= 0) continue;
      nodes.push_back(
          {.id = whole.id,
           .transform = plain.transform,
           .path = patch.path,
           .fill = vm::dimmed({patch.colour}, style.intensity, std::min(written, 1.0))});
    }
  };
  add_group_node(
      nodes, {vm::id_of(picture, vm::Piece::Whole), whole.transform, whole.opacity}, [&] {
        add_patches(true);
        for (const TextOutline::Letter& letter : shaped.letters) {
          if (letter.path->verbs.empty()) continue;
          const double drawn = std::min(style.drawn, begun-- / vm::Finish::letters_at_once);
          if (drawn <= 0) break;
          Node node = plain;
          node.path = letter.path;
          node.opacity = letter.opacity;
          if (letter.colour) node.fill = vm::dimmed({*letter.colour}, style.intensity);
          if (letter.image) {
            nodes.push_back({.id = whole.id,
                             .transform = plain.transform,
                             .opacity = letter.opacity * static_cast<float>(std::min(drawn, 1.0)),
                             .path = letter.path,
                             .fill = vm::dimmed({{1, 1, 1, 1}}, style.intensity),
                             .image = letter.image});
            continue;
          }
          vm::Tracing unkept;
          if (drawn >= 1 && style.is_whole()) {
            nodes.push_back(node);
          } else {
            vm::add_pieces(picture, node, drawn, unkept, nodes);
          }
        }
        add_patches(false);
      });
}

/// For a part of what the host is asked to shape.
template <auto member>
vm::Access requested() {
  using Field = std::remove_cvref_t<decltype(TextRequest{}.*member)>;
  return {[](const Picture& picture) -> vm::Setting {
            return picture.to<Lettering>()->request.*member;
          },
          [](Picture& picture, vm::Setting setting) {
            if (setting != vm::Setting(picture.to<Lettering>()->request.*member))
              picture.change<Lettering>().request.*member = std::get<Field>(std::move(setting));
          },
          Lettering().request.*member};
}

vm::Access alignment() {
  return {[](const Picture& picture) -> vm::Setting {
            return vm::Choice{
                static_cast<std::size_t>(std::lround(2 * picture.to<Lettering>()->request.align))};
          },
          [](Picture& picture, vm::Setting setting) {
            picture.change<Lettering>().request.align =
                static_cast<double>(std::get<vm::Choice>(setting).index) / 2;
          },
          vm::Choice{1}};
}

}  // namespace

const vm::ContentKind& Lettering::description() {
  static const vm::ContentKind kind{
      "text",
      vm::BuiltInType::Text,
      vm::make_content<Lettering>,
      {{.key = "text", .access = requested<&TextRequest::text>()},
       {.key = "markup", .access = requested<&TextRequest::markup>()},
       {.key = "preamble", .access = requested<&TextRequest::preamble>()},
       {.key = "maths", .access = requested<&TextRequest::maths>()},
       {.word = "FONT",
        .key = "font",
        .access = requested<&TextRequest::font>(),
        .writes = vm::Outline,
        .help = R"(
  The typeface of a text picture. It is a Pango description, such as 'serif
  bold', and starts as 'sans-serif'. A font that is not installed is replaced,
  with a notice.
    NEWTEXT P.title as 'Hello' WITH FONT 'serif bold italic')"},
       {.word = "FONTSIZE",
        .key = "size",
        .access = vm::field<&Lettering::size>(),
        .least = 0,
        .stops = true,
        .writes = vm::Outline,
        .help = R"(
  The size of a text picture's letters. It is in screen units, not points or
  pixels, and starts as 0.15.
    NEWTEXT P.title as 'Hello' WITH FONTSIZE 0.4)"},
       {.word = "ALIGN",
        .key = "align",
        .access = alignment(),
        .choices = "left centre right",
        .writes = vm::Outline,
        .help = R"(
  Which side of a text picture is at its place. It is 'left', 'centre' or
  'right', and starts as 'centre'. Several lines are lined up on that side. A
  formula also takes '=', which keeps its equals sign there as its TEX changes.
    NEWTEXT P.list as "one\nthree" at -1,0 WITH ALIGN 'left')"},
       {.word = "WRAPWIDTH",
        .key = "wrapWidth",
        .access = vm::field<&Lettering::wrap_width>(),
        .least = 0,
        .stops = true,
        .jumps = true,
        .writes = vm::Outline,
        .help = R"(
  The width at which a text picture's lines break, between words if they can. It
  starts as 0, which never breaks them.
    NEWTEXT P.note as 'A few words that need two lines' WITH WRAPWIDTH 1.5)"},
       {.word = "LINESPACING",
        .key = "lineSpacing",
        .access = requested<&TextRequest::line_spacing>(),
        .least = -10,
        .most = 10,
        .writes = vm::Outline,
        .help = R"(
  How far apart a text picture's lines and letters are. LINESPACING is a factor,
  and starts as 1. LETTERSPACING is added, in font sizes, and starts as 0.
    NEWTEXT P.title as "WIDE\nAND TALL" WITH LETTERSPACING 0.2, LINESPACING 1.4)",
        .heading = "LINESPACING LETTERSPACING"},
       {.word = "LETTERSPACING",
        .key = "letterSpacing",
        .access = requested<&TextRequest::letter_spacing>(),
        .least = -10,
        .most = 10,
        .writes = vm::Outline},
       {.word = "FONTFEATURES",
        .key = "features",
        .access = requested<&TextRequest::features>(),
        .writes = vm::Outline,
        .help = R"(
  The OpenType features of a text picture, with commas between. 'tnum' gives all
  digits one width, and '-liga' stops ligatures.
    NEWTEXT P.score as '1024' WITH FONTFEATURES 'tnum')"}}};
  return kind;
}

const TextOutline& Lettering::shaped(vm::Scene& scene) const {
  const double wrap = size > 0 ? wrap_width / size : 0;
  const double asked_wrap = std::exchange(asked_.wrap, request.wrap);
  const bool holds = shaped_ && asked_wrap == wrap && asked_ == request;
  if (!holds) asked_ = request;
  asked_.wrap = wrap;
  if (holds) return *shaped_;
  shaped_.reset();
  shaped_ = std::make_shared<const TextOutline>(scene.host.shape_text(asked_));
  scene.heap.charge(bytes());
  return *shaped_;
}

/// Not if it may have emoji: a character from U+2300 to U+2BFF, U+FE0F, or one beyond U+FFFF.
bool Lettering::is_outline() const {
  const auto starts_emoji = [](unsigned char first, unsigned char second) {
    return first == 0xF0 || (first == 0xE2 && second >= 0x8C && second <= 0xAF) ||
           (first == 0xEF && second == 0xB8);
  };
  return !request.markup &&
         std::ranges::adjacent_find(request.text, starts_emoji) == request.text.end();
}

std::shared_ptr<const Path> Lettering::outline(vm::Scene& scene, Picture& /*picture*/) {
  return transformed(shaped(scene).path, scale_by(size));
}

Box Lettering::bounds(vm::Scene& scene, Picture& /*picture*/, const Transform& transform) {
  Box box;
  const auto [low, high] = shaped(scene).box;
  for (const Point corner : {low, high, {low.x, high.y}, {high.x, low.y}})
    box.include(transform(corner * size));
  return box;
}

Ball Lettering::ball(vm::Scene& scene, Picture& picture, double enough) {
  const Box box = bounds(scene, picture, {});
  return vm::ball_round(std::array{box.low, box.high}, enough);
}

void Lettering::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                        float opacity) {
  if (size == 0 || (is_outline() && vm::settings(picture.style.finish).written == Box::far))
    return Content::capture(capturer, picture, placed, opacity);
  capturer.add_stretched(placed, [&] {
    add_letters(picture, *this, shaped(capturer.scene), vm::look_of(picture, placed, opacity),
                capturer.nodes);
  });
}

std::size_t Lettering::bytes() const {
  const std::size_t points = shaped_ ? 2 * shaped_->path.points.size() / shaped_.use_count() : 0;
  return sizeof(*this) + request.text.size() + asked_.text.size() + points * sizeof(Point);
}

void install_lettering(Library& library) { library.kind(Lettering::description()); }

}  // namespace appl::stdlib
