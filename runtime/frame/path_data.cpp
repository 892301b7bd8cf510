#include "runtime/frame/path_data.hpp"

#include <fmt/format.h>

#include <appl/host.hpp>
#include <charconv>
#include <numbers>

#include "runtime/frame/path.hpp"

namespace appl {
namespace {

class PathReader {
public:
  PathReader(std::string_view data, Path& path) : data_(data), path_(path) {}

  void read() {
    char command = 0;
    while (skip_separators(), next_ < data_.size()) {
      if (std::string_view("MmLlHhVvCcSsQqTtAaZz").find(data_[next_]) != std::string_view::npos) {
        command = data_[next_];
        if (path_.verbs.empty() && (command | 32) != 'm') fail("M");
        ++next_;
      } else if (command == 0 || (command | 32) == 'z') {
        fail(command == 0 ? "M" : "a command");
      }
      relative_ = command >= 'a';
      draw(static_cast<char>(command | 32));
      if ((command | 32) == 'm') --command;  // Further pairs are lines: M becomes L.
    }
  }

  std::vector<std::size_t> within_arcs;

private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw Failure(fmt::format("this path needs {} at character {}", wanted, next_ + 1));
  }

  void skip_separators() {
    next_ = std::min(data_.find_first_not_of(" ,\t\n\r\f", next_), data_.size());
  }

  double number() {
    skip_separators();
    if (data_.substr(next_).starts_with('+')) ++next_;
    double value = 0;
    const auto [end, failure] =
        std::from_chars(data_.data() + next_, data_.data() + data_.size(), value);
    if (failure != std::errc() || !(std::abs(value) < 1e100)) fail("a number");
    next_ = end - data_.data();
    return value;
  }

  bool flag() {
    skip_separators();
    if (next_ == data_.size() || (data_[next_] != '0' && data_[next_] != '1')) fail("a 0 or 1");
    return data_[next_++] == '1';
  }

  Point point() {
    const double x = number();
    return Point{x, number()} + (relative_ ? at_ : Point{});
  }

  /// The last handle, mirrored, if the last piece was a curve of the same order.
  [[nodiscard]] Point mirrored(std::string_view after) const {
    return after.find(previous_) == std::string_view::npos ? at_ : at_ * 2 - handle_;
  }

  void draw(char command) {
    if (previous_ == 'z' && command != 'm') path_.move_to(at_);
    switch (command) {
      case 'm': path_.move_to(start_ = point()); break;
      case 'l': path_.line_to(point()); break;
      case 'h': path_.line_to({number() + (relative_ ? at_.x : 0), at_.y}); break;
      case 'v': path_.line_to({at_.x, number() + (relative_ ? at_.y : 0)}); break;
      case 'c':
      case 's': {
        const Point first = command == 'c' ? point() : mirrored("cs");
        handle_ = point();
        path_.cubic_to(first, handle_, point());
        break;
      }
      case 'q':
      case 't': {
        handle_ = command == 'q' ? point() : mirrored("qt");
        const Point end = point();
        path_.cubic_to(lerp(at_, handle_, 2.0 / 3), lerp(end, handle_, 2.0 / 3), end);
        break;
      }
      case 'a': arc(); break;
      default: path_.close();
    }
    at_ = command == 'z' ? start_ : path_.points.back();
    previous_ = command;
  }

  /// Finds the centre in the space where the ellipse is a unit circle.
  void arc() {
    Point radii{std::abs(number()), std::abs(number())};
    const Point axis = direction(number() * std::numbers::pi / 180);
    const bool large = flag();
    const bool positive = flag();
    const Point end = point();
    const Point chord = Transform{axis.x, -axis.y, axis.y, axis.x}((at_ - end) * 0.5);
    Point half{chord.x / radii.x, chord.y / radii.y};
    const double reach = length(half);
    if (!std::isfinite(reach) || reach < 1e-100) return path_.line_to(end);
    if (reach > 1) {
      radii = radii * reach;
      half = half * (1 / reach);
    }
    const double rise = reach >= 1 ? 0 : std::sqrt(1 - reach * reach) / reach;
    const Point centre = Point{half.y, -half.x} * (large == positive ? -rise : rise);
    const double from = std::atan2(half.y - centre.y, half.x - centre.x);
    double sweep = std::atan2(-half.y - centre.y, -half.x - centre.x) - from;
    if ((sweep > 0) != positive) sweep += positive ? 2 * std::numbers::pi : -2 * std::numbers::pi;
    const Point middle = (at_ + end) * 0.5;
    const Transform ellipse{axis.x * radii.x, axis.y * radii.x, -axis.y * radii.y,
                            axis.x * radii.y, middle.x,         middle.y};
    const std::size_t first_verb = path_.verbs.size();
    add_arc(path_, ellipse * Transform{.dx = centre.x, .dy = centre.y}, from, from + sweep);
    path_.points.back() = end;
    for (std::size_t verb = first_verb; verb + 1 < path_.verbs.size(); ++verb)
      within_arcs.push_back(verb);
  }

  std::string_view data_;
  Path& path_;
  std::size_t next_ = 0;
  Point at_, start_, handle_;
  char previous_ = 'm';
  bool relative_ = false;
};

}  // namespace

void read_path_data(std::string_view data, Path& path) { PathReader(data, path).read(); }

std::vector<std::size_t> verbs_within_arcs(std::string_view data) {
  Path path;
  PathReader reader(data, path);
  try {
    reader.read();
  } catch (const Failure&) {
    return reader.within_arcs;  // As far as the path goes.
  }
  return reader.within_arcs;
}

}  // namespace appl
