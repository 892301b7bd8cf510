#include "window/viewer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "window/slides.hpp"

namespace appl::cli {

using Kind = Window::Event::Kind;

Viewer::Viewer(const std::string& title, Sight sight, DrawOptions options, bool bare, Links links)
    : links_(std::move(links)),
      bare_(bare),
      window_(title, sight.frame->size, bare ? 0 : Layout::bar_height, links_.doorbell),
      painter_(options, links_.doorbell),
      sight_(std::move(sight)) {
  update();
}

void Viewer::show(Sight sight) {
  if (sight == sight_) return;
  const bool held = sight.ghosts.empty() && sight_.ghosts.empty() &&
                    look_alike(*sight.frame, *sight_.frame) &&
                    look_alike(sight.frame->overlay, sight_.frame->overlay);
  sight_ = std::move(sight);
  unpainted_ = unpainted_ || !held;
}

void Viewer::attend(double seconds) {
  update();
  for (const Window::Event& event : window_.events(seconds)) handle(event);
  update();
}

/// While the stylus is asked for, what is clicked must be where the film has it.
Sight Viewer::roamed_sight() const {
  if (!notices.is_roaming) return sight_;
  Sight sight = sight_;
  sight.frame = roaming_.view_of(sight.frame);
  for (auto& ghost : sight.ghosts) ghost = roaming_.view_of(ghost);
  return sight;
}

/// The mouse is the script's if that reads any device, unless Ctrl is held.
bool Viewer::takes_space(const Window::Event& event, Point pixel) {
  if (bare_ || !notices.request.empty() || contains(layout_.bar, pixel)) return false;
  return (event.control || !links_.script_reads_devices()) &&
         roaming_.choose(*roamed_sight().frame, layout_.to_screen(pixel));
}

void Viewer::update() {
  notices.is_roaming = roaming_.is_away() && notices.request.empty();
  unpainted_ = unpainted_ || notices.is_roaming != std::exchange(was_roaming_, notices.is_roaming);
  const CanvasSize before = layout_.canvas_size();
  layout_ = Layout(window_.size(), window_.scale(), sight_.frame->size, bare_);
  unpainted_ = unpainted_ || layout_.canvas_size() != before;
  if (std::optional<Image> image = painter_.take()) {
    canvas_ = std::move(*image);
    stale_ = true;
  }
  if (unpainted_ && !painter_.is_busy()) {
    painter_.start(roamed_sight(), layout_.canvas_size());
    unpainted_ = false;
  }
  // The bar moves on with the frame that is being drawn, not before it.
  const bool changed =
      (!bare_ && links_.transport != shown_transport_) || notices != shown_notices_;
  if (stale_ || (changed && !painter_.is_busy())) compose();
}

void Viewer::compose() {
  const auto byte = [](float channel) {
    return static_cast<std::uint32_t>(std::lround(channel * 255));
  };
  const std::uint32_t surround = 0xFF000000U | byte(theme::surround.red) << 16 |
                                 byte(theme::surround.green) << 8 | byte(theme::surround.blue);
  whole_.size = layout_.window;
  whole_.pixels.assign(static_cast<std::size_t>(whole_.size.width) * whole_.size.height, surround);
  if (!canvas_.pixels.empty()) {
    // Just after a resize the canvas has its old size, and is shown as far as it fits.
    const CanvasSize room = layout_.canvas_size();
    const auto left = static_cast<std::ptrdiff_t>(layout_.canvas.low.x);
    const auto top = static_cast<std::ptrdiff_t>(layout_.canvas.low.y);
    for (std::ptrdiff_t row = 0; row < std::min(canvas_.size.height, room.height); ++row) {
      std::copy_n(canvas_.pixels.begin() + row * canvas_.size.width,
                  std::min(canvas_.size.width, room.width),
                  whole_.pixels.begin() + (top + row) * whole_.size.width + left);
    }
  }
  if (pointer_ && links_.transport.pointer) {
    const double reach = 5 * layout_.scale / layout_.to_pixels().xx;
    const std::uint64_t picture =
        picture_at(*roamed_sight().frame, layout_.to_screen(pointer_->pixel), reach);
    pointer_->over = picture == 0 ? "" : links_.name_of(picture);
  }
  sketch_aids(sketch_, layout_, links_.transport, notices, pointer_);
  if (!bare_) sketch_bar(sketch_, layout_, links_.transport, notices.rate, pointer_);
  draw_over(sketch_.take(), {}, whole_);
  window_.show(whole_);
  shown_transport_ = links_.transport;
  shown_notices_ = notices;
  stale_ = false;
}

void Viewer::point_at(Point pixel) {
  Transport& transport = links_.transport;
  const bool was_on_bar = pointer_ && contains(layout_.bar, pointer_->pixel);
  stale_ = stale_ || transport.pointer || was_on_bar || contains(layout_.bar, pixel);
  pointer_ = Pointer{pixel};
  if (!scrubbing_) return;
  const double share =
      std::clamp((pixel.x - layout_.scrubber.low.x) / layout_.scrubber.size().x, 0.0, 1.0);
  transport.seek(transport.first +
                 std::llround(share * static_cast<double>(transport.last - transport.first)));
}

void Viewer::handle(const Window::Event& event) {
  Devices& devices = links_.devices;
  const bool on_bar = contains(layout_.bar, event.place);
  devices.feel(event.pressure);
  switch (event.kind) {
    case Kind::Move:
      point_at(event.place);
      if (orbiting_from_ && event.place != *orbiting_from_) {
        roaming_.orbit(layout_.to_screen(event.place) - layout_.to_screen(*orbiting_from_));
        orbiting_from_ = event.place;
        unpainted_ = true;
      }
      if (devices.is_down() || (!on_bar && !scrubbing_))
        devices.move(layout_.to_screen(event.place));
      break;
    case Kind::Press:
      scrubbing_ = on_bar && event.place.y < layout_.scrubber.high.y;
      point_at(event.place);
      if (const auto control = layout_.control_at(event.place)) operate(*control);
      if (takes_space(event, event.place)) orbiting_from_ = event.place;
      if (!on_bar && !(orbiting_from_ && event.control))
        devices.press(layout_.to_screen(event.place), true);
      break;
    case Kind::Release:
      scrubbing_ = false;
      orbiting_from_.reset();
      if (devices.is_down()) devices.press(layout_.to_screen(event.place), false);
      break;
    case Kind::RightClick: return devices.lift_off();
    case Kind::Wheel:
      if (!takes_space(event, pointer_ ? pointer_->pixel : layout_.canvas.centre()))
        return devices.turn_wheel(event.place.y);
      roaming_.dolly(event.place.y);
      unpainted_ = true;
      break;
    case Kind::Typing: return type(event.key);
    case Kind::KeyDown:
    case Kind::KeyUp: return handle_key(event);
    case Kind::Leave: pointer_.reset(); [[fallthrough]];
    case Kind::Stale: stale_ = true; break;
    case Kind::Close: closed = true; break;
  }
}

void Viewer::type(const std::string& text) const {
  if (links_.script_reads_key(std::string(InputEvent::any_text))) links_.devices.type(text);
}

/// A key that the script reads is the script's, unless Ctrl is held.
void Viewer::handle_key(const Window::Event& event) {
  const bool down = event.kind == Kind::KeyDown;
  const std::optional<Control> control = control_for(event.key);
  if (down && event.key == "backspace") type("\b");
  if (down && (event.key == "return" || event.key == "keypadenter")) type("\n");
  if (!event.repeat && (bare_ || !(down && event.control && control)))
    links_.devices.key(event.key, down);
  const bool wanted = links_.script_reads_key(event.key) ||
                      links_.script_reads_key(std::string(InputEvent::any_text));
  if (!down || bare_ || (wanted && !event.control)) return;
  if (event.key == "escape" && !std::exchange(links_.transport.keys, false)) closed = true;
  const bool steps = control == Control::Back || control == Control::Forward ||
                     (links_.transport.slide_ends.empty() &&
                      (control == Control::Earlier || control == Control::Later));
  if (control && (!event.repeat || steps)) operate(*control);
  if (control == Control::FilmsEye) roaming_.go_home();
  if (control == Control::Eye && !event.repeat) {
    std::fputs(roaming_.statements(*sight_.frame, links_.name_of).c_str(), stdout);
    std::fflush(stdout);
  }
  stale_ = true;
}

void Viewer::operate(Control control) {
  cli::operate(control, links_.transport, links_.devices, links_.script_reads_devices(),
               links_.script_reads_key(next_slide_key));
}

}  // namespace appl::cli
