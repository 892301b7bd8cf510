#include "replay/reel.hpp"

#include <appl/shader.hpp>

#include "stopwatch.hpp"

namespace appl::cli {
namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20;
/// A replay keeps this many frames before the one wanted, so that playing backwards seldom waits.
constexpr std::int64_t lead_in = 96;

/// The images that a node shows, or that its shaders sample, and the steps of those shaders.
std::size_t gather_pixels(const Node& node, std::vector<const Bitmap*>& images) {
  if (node.image) images.push_back(node.image.get());
  std::size_t bytes = 0;
  const auto shader_of = [](const Paint& paint) {
    return paint.gradient ? paint.gradient->shading.shader.get() : nullptr;
  };
  for (const Shader* shader : {shader_of(node.fill), shader_of(node.stroke),
                               node.effects ? node.effects->filter.shader.get() : nullptr}) {
    for (; shader; shader = shader->before.get()) {
      bytes += shader->steps.size() * sizeof(Shader::Step);
      for (const Shader::Texture& texture : shader->textures) images.push_back(texture.image.get());
    }
  }
  return bytes;
}

/// An image from a file is held by the script anyway.
std::size_t bytes_of_pixels(const Node& node, const Node* earlier) {
  std::vector<const Bitmap*> own, old;
  std::size_t bytes = gather_pixels(node, own);
  if (earlier && !own.empty()) gather_pixels(*earlier, old);
  for (const Bitmap* image : own) {
    if (image && image->file.empty() && std::ranges::count(old, image) == 0)
      bytes += (image->half ? 16 : 12) * image->pixels.size() / 3 + 2 * image->deep.size();
  }
  return bytes;
}

/// Paths that it shares with the frame before are counted there.
std::size_t bytes_of(const Frame& frame, const Frame* before) {
  constexpr std::size_t overhead = 128;
  std::size_t bytes = sizeof(Frame) + overhead;
  for (const auto list : {&Frame::nodes, &Frame::overlay}) {
    const std::vector<Node>& nodes = frame.*list;
    bytes += nodes.capacity() * sizeof(Node);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Node* earlier = before && at < (before->*list).size() ? &(before->*list)[at] : nullptr;
      bytes += bytes_of_pixels(nodes[at], earlier);
      const auto& path = nodes[at].path;
      const bool shared = earlier && earlier->path == path;
      if (path && !shared)
        bytes += overhead + path->points.capacity() * sizeof(Point) + path->verbs.capacity();
    }
  }
  return bytes;
}

}  // namespace

std::shared_ptr<const Frame> Reel::find(std::int64_t number) const {
  const auto found = frames_.find(number);
  return found == frames_.end() ? nullptr : found->second.frame;
}

void Reel::keep(Take& take, std::int64_t in_view) {
  const std::int64_t number = take.engine.frames_made();
  if (has(number)) return;
  Kept kept{take.engine.frame()};
  if (kept.frame) kept.bytes = bytes_of(*kept.frame, find(number - 1).get());
  bytes_ += kept.bytes;
  frames_.emplace(number, std::move(kept));
  while (bytes_ > most_bytes && frames_.size() > 1) {
    const auto last = std::prev(frames_.end());
    const auto farthest =
        in_view - frames_.begin()->first >= last->first - in_view ? frames_.begin() : last;
    bytes_ -= farthest->second.bytes;
    frames_.erase(farthest);
  }
}

void Reel::forget_before(std::int64_t number) {
  for (; !frames_.empty() && frames_.begin()->first < number; frames_.erase(frames_.begin()))
    bytes_ -= frames_.begin()->second.bytes;
}

void Reel::replay_to(std::int64_t number, double seconds) {
  if (!replay_ || replay_->engine.frames_made() >= number)
    replay_ = std::make_unique<Take>(live_->journal, live_->world(), Take::Role::Replay);
  for (const Stopwatch slice; !has(number) && slice.seconds() < seconds;) {
    if (replay_->has_caught_up()) {
      frames_.emplace(number, Kept{});
    } else if (replay_->step() == Engine::Status::FrameReady &&
               replay_->engine.frames_made() > number - lead_in) {
      keep(*replay_, number);
    }
  }
}

}  // namespace appl::cli
