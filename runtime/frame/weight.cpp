#include <algorithm>
#include <appl/shader.hpp>
#include <appl/space.hpp>
#include <appl/weight.hpp>

namespace appl::detail {
namespace {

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

std::size_t bytes_of_space(const Space& space, const Space* earlier) {
  std::size_t bytes = space.props.size() * sizeof(Prop);
  for (std::size_t at = 0; at < space.props.size(); ++at) {
    const Prop& prop = space.props[at];
    const bool shared =
        earlier && at < earlier->props.size() && earlier->props[at].mesh == prop.mesh;
    constexpr std::size_t for_each_point = 64;  // With its normal, colour and faces.
    if (prop.mesh && !shared) bytes += for_each_point * prop.mesh->points.size();
    bytes += prop.nodes.size() * sizeof(Node);
  }
  return bytes;
}

}  // namespace

std::size_t bytes_of(const Frame& frame, const Frame* before) {
  constexpr std::size_t overhead = 128;
  std::size_t bytes = sizeof(Frame) + overhead;
  for (const auto list : {&Frame::nodes, &Frame::overlay}) {
    const std::vector<Node>& nodes = frame.*list;
    bytes += nodes.capacity() * sizeof(Node);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Node* earlier = before && at < (before->*list).size() ? &(before->*list)[at] : nullptr;
      bytes += bytes_of_pixels(nodes[at], earlier);
      if (nodes[at].space)
        bytes += bytes_of_space(*nodes[at].space, earlier ? earlier->space.get() : nullptr);
      const auto& path = nodes[at].path;
      const bool shared = earlier && earlier->path == path;
      if (path && !shared)
        bytes += overhead + path->points.capacity() * sizeof(Point) + path->verbs.capacity();
    }
  }
  return bytes;
}

}  // namespace appl::detail
