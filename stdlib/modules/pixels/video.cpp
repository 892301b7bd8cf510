// A picture that shows a frame of a video file.
#include <appl/files.hpp>
#include <filesystem>

#include "stdlib/prelude/shapes/photo.hpp"

namespace appl::stdlib {
namespace {

class Video final : public vm::ContentOf<Video, Pictorial> {
public:
  Video() = default;
  /// A copy has a decoder of its own, since it may go to another time.
  Video(const Video& other)
      : ContentOf(other), file(other.file), time(other.time), size_(other.size_) {}
  Video& operator=(const Video&) = delete;
  ~Video() override = default;

  static const vm::ContentKind& description() {
    static const vm::ContentKind kind = [] {
      std::vector<vm::Attribute> all = rows();
      all.push_back({.word = "_CLIPTIME",
                     .key = "time",
                     .access = vm::field<&Video::time>(),
                     .writes = vm::Outline});
      return vm::ContentKind{"video", vm::BuiltInType::Rectangle, vm::make_content<Video>, all};
    }();
    return kind;
  }

  std::shared_ptr<const Bitmap> pixels(vm::Scene& scene) override {
    constexpr double slack = 1e-6;
    const std::vector<double>& starts = clip(scene).starts;
    const auto later = std::ranges::upper_bound(starts, time + slack) - starts.begin();
    return naming_file([&] { return clip_->frame(std::max<std::ptrdiff_t>(later - 1, 0)); });
  }

  bool resize(double Point::*axis, double size) override {
    resize_in_proportion(axis, size, {static_cast<int>(size_.x), static_cast<int>(size_.y)});
    return true;
  }

  void record(vm::Record& record) override {
    record.file("file", file);
    record.number("columns", size_.x, 1);
    record.number("rows", size_.y, 1);
    if (std::max(size_.x, size_.y) > INT_MAX) record.refuse("columns", "a video's size");
  }

  Clip& clip(vm::Scene& scene) {
    if (!clip_) clip_ = naming_file([&] { return scene.host.open_clip(file); });
    size_ = {1.0 * clip_->size.width, 1.0 * clip_->size.height};
    return *clip_;
  }

  std::shared_ptr<const Sound> sound(vm::Scene& scene) {
    Clip& opened = clip(scene);
    return naming_file([&] { return opened.sound(); });
  }

  std::string file;
  double time = 0;  ///< In seconds.

private:
  template <typename Work>
  auto naming_file(Work work) const -> decltype(work()) {
    try {
      return work();
    } catch (const Failure& failure) {
      vm::fail(fmt::format("cannot read {}: {}", file, failure.what()));
    }
  }

  std::shared_ptr<Clip> clip_;
  Point size_{1, 1};
};

Value new_video(const Call& call) {
  auto video = std::make_unique<Video>();
  video->file = beside(calling_script(call), call.text(1));
  call.machine.data_read.insert(std::filesystem::path(video->file).lexically_normal());
  video->clip(call.machine.scene);
  video->resize(&Point::y, 2);
  return &call.machine.scene.make_in(call.machine.context(),
                                     std::unique_ptr<vm::Content>(std::move(video)), call.point(2));
}

/// For one frame, from a time in the clip, and no further than another.
void hear(const Call& call) {
  // A MORPH may have made it something else.
  if (!call.picture(0).to<Video>()) return;
  vm::Machine& machine = call.machine;
  auto& video = static_cast<Video&>(call.picture(0).content());
  auto known = machine.soundtrack.clips.find(video.file);
  if (known == machine.soundtrack.clips.end())
    known = machine.soundtrack.clips.emplace(video.file, video.sound(machine.scene)).first;
  if (!known->second) return;
  const double now = machine.scene.seconds;
  const double left = std::min(call.finite(2), known->second->seconds()) - extent(call, 1);
  if (left > 0)
    machine.soundtrack.play_on(call.picture(0), {known->second, now - extent(call, 1), now,
                                                 now + std::min(left, 1 / machine.film.rate())});
}

}  // namespace

void install_video(Library& library) {
  library.kind(Video::description());
  library.maker("NEW_VIDEO P.0 from file at x,y", new_video).constructs();
  library.command("_HEARCLIP P.0 from start to end", hear);
  library
      .function("_CLIPSECONDS(P.0)",
                [](const Call& call) {
                  return changed_content<Video>(call).clip(call.machine.scene).seconds;
                })
      .gives(Kind::Number);
}

}  // namespace appl::stdlib
