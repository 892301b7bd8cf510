// The images in an SVG file, and those in files beside it.
#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "runtime/frame/base64.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

constexpr int deepest_image = 3;
/// More are too fine for their edges to be seen.
constexpr std::size_t most_sharp_pixels = 128 * 128;

std::string without_escapes(std::string_view link) {
  std::string bytes;
  for (std::size_t at = 0; at < link.size(); ++at) {
    const std::string_view digits = link[at] == '%' ? link.substr(at + 1, 2) : "";
    unsigned byte = 0;
    const bool is_escape =
        digits.size() == 2 &&
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
    bytes += is_escape ? static_cast<char>(byte) : link[at];
    if (is_escape) at += 2;
  }
  return bytes;
}

std::string embedded_in(std::string_view link) {
  const std::size_t comma = std::min(link.find(','), link.size() - 1);
  std::string data = without_escapes(link.substr(comma + 1));
  if (!link.substr(0, comma).ends_with(";base64")) return data;
  std::erase_if(
      data, [](char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; });
  const std::optional<std::string> bytes = from_base64(data);
  if (!bytes) throw Failure("its Base64 is damaged");
  return *bytes;
}

/// Someone else's drawing must not be able to put any picture on the machine into a film.
std::string file_at(std::string_view link, const Import& import) {
  const auto name = std::filesystem::path(without_escapes(link)).lexically_normal();
  if (link.find(':') != std::string_view::npos || name.is_absolute() || *name.begin() == ".." ||
      import.depth > 0)
    throw Failure("it is not in the drawing's own folder");
  if (!import.request.read_beside) throw Failure("this host reads no files for it");
  return import.request.read_beside(name.string());
}

bool is_xml(std::string_view bytes) {
  const std::size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return start != std::string_view::npos && bytes[start] == '<';
}

/// Where the image goes, and how something of its own size is fitted in there.
struct Slot {
  Box box;
  Transform fitted;
};

Slot slot_for(const Element* element, const Style& style, Point natural) {
  const std::optional<double> width = style.length(element->attribute("width"), X);
  const std::optional<double> height = style.length(element->attribute("height"), Y);
  const Point size{width.value_or(natural.x * height.value_or(natural.y) / natural.y),
                   height.value_or(natural.y * width.value_or(natural.x) / natural.x)};
  const Point low = pair_of(element, style, "x", "y");
  return {{low, low + size},
          shift_by(low) * fit({{}, natural}, size, element->attribute("preserveAspectRatio"))};
}

/// A square for each pixel, as a chart of few values wants. `transform` leads from the pixels.
Part mosaic_of(const Bitmap& image, const Transform& transform) {
  std::map<std::uint32_t, Path> squares;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const std::uint32_t pixel = image.pixels[static_cast<std::size_t>(y) * image.size.width + x];
      const Point corner{1.0 * x, 1.0 * y};
      if (pixel != 0) append(squares[pixel], box_path({corner, corner + Point{1, 1}}), transform);
    }
  }
  Part mosaic{.effects = {.tiled = true}};
  for (auto& [pixel, path] : squares) {
    const double alpha = pixel >> 24;
    const Colour colour = from_rgb((pixel >> 16 & 255) / alpha, (pixel >> 8 & 255) / alpha,
                                   (pixel & 255) / alpha, alpha / 255);
    mosaic.members.push_back(
        {{.path = std::make_shared<const Path>(std::move(path)), .fill = {colour}}});
  }
  return mosaic;
}

Part pixels_of(Importer& importer, const std::shared_ptr<const Bitmap>& image,
               const Element* element, const Setting& own) {
  const Point natural{1.0 * image->size.width, 1.0 * image->size.height};
  const Slot slot = slot_for(element, own.style, natural);
  const Transform transform = own.transform * slot.fitted;
  const std::string_view rendering = own.style["image-rendering"];
  Part part;
  if ((rendering == "pixelated" || rendering == "crisp-edges") &&
      image->pixels.size() <= most_sharp_pixels) {
    part = mosaic_of(*image, transform);
    importer.count_copies(part, 1);
  } else {
    const std::array corners{Point{0, natural.y}, natural, Point{natural.x, 0}, Point{}};
    part.look = {.path = transformed(polyline_path(corners, true), transform),
                 .fill = {{1, 1, 1, 1}},
                 .image = image};
  }
  if (!(slot.box.size().x * slot.box.size().y > 0)) return {};
  confine(part, slot.box, own.transform);
  return part;
}

Part drawing_of(Importer& importer, const std::string& file_content, const Element* element,
                const Setting& own) {
  Import& import = importer.import;
  if (import.depth == deepest_image) throw Failure("it is inside too many others");
  Importer inner(file_content, import);
  inner.pixel = importer.pixel;
  const Slot slot = slot_for(element, own.style, inner.natural_size());
  ++import.depth;
  std::optional<Part> part = inner.read_into(inner.natural_size(), own.transform * slot.fitted);
  --import.depth;
  importer.document.unsupported.merge(inner.document.unsupported);
  if (part) confine(*part, slot.box, own.transform);
  return part.value_or(Part());
}

}  // namespace

std::optional<Part> image_of(Importer& importer, const Element* element, const Setting& own) {
  const std::string_view link =
      trimmed(element->attribute(element->has("href") ? "href" : "xlink:href"));
  if (link.empty() || own.is_hidden()) return std::nullopt;
  Import& import = importer.import;
  const bool is_embedded = link.starts_with("data:");
  const int depth = import.depth;
  Part part;
  try {
    auto known = import.images.find(link);
    if (known == import.images.end()) {
      const std::string bytes = is_embedded ? embedded_in(link) : file_at(link, import);
      if (is_xml(bytes)) {
        // What is read again at each use is paid for at each use.
        importer.count_points(bytes.size() / 16);
        part = drawing_of(importer, bytes, element, own);
      } else {
        known = import.images.emplace(link, import.host.decode_image(bytes)).first;
      }
    }
    if (known != import.images.end() && known->second)
      part = pixels_of(importer, known->second, element, own);
  } catch (const Failure& failure) {
    import.depth = depth;
    import.images.insert_or_assign(std::string(link), nullptr);
    importer.document.unsupported.insert(
        is_embedded ? fmt::format("an image ({})", failure.what())
                    : fmt::format("the image {:.100} ({})", link, failure.what()));
  }
  return part.look.path || !part.members.empty() ? std::optional(std::move(part)) : std::nullopt;
}

}  // namespace appl::svg
