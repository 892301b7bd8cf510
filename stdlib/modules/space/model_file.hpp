#pragma once

#include <functional>
#include <set>

#include "runtime/frame/mesh.hpp"

namespace appl::stdlib {

constexpr Colour plain_solid_colour{0.345F, 0.651F, 0.941F, 1};

/// What a file of a model holds. Every index in it has been checked.
struct ModelFile {
  /// Its parts are pictures, and nest no deeper than those can be drawn.
  static constexpr std::size_t most_parts = 100'000;
  static constexpr std::size_t most_depth = 80;

  /// Faces of one material.
  struct Piece {
    Mesh mesh;
    Colour colour{1, 1, 1, 1};
    double shine = 0.25;
    bool is_unlit = false;
    std::optional<std::size_t> image{};
    bool image_has_alpha = false;
    std::vector<double> influences{};  ///< For each point, four joints and then their weights.
    std::vector<Mesh> targets{};       ///< What each morph target adds to the points and normals.
    std::optional<double> cutoff{};    ///< Its image is solid from this alpha up, and clear below.
    bool image_is_sharp = false;       ///< Its pixels show as squares.
    bool image_is_raw = false;         ///< See Host::raw_image.
  };
  struct Part {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< An earlier part.
    Triple at{};
    Orientation turn{};
    Transform matrix{};
    double scale_z = 1;
    std::vector<std::size_t> pieces{};
    std::vector<double> weights{};  ///< Of the targets.
    std::vector<std::size_t> joints{};
    std::vector<Placing> unbindings{};  ///< From its pieces' coordinates to each joint's own.
  };
  /// How one thing about a part changes. A cubic one has a slope before and after each value.
  struct Channel {
    enum class Subject : std::uint8_t { Place, Turn, Scale, Weights };
    enum class Manner : std::uint8_t { Step, Linear, Cubic };

    std::size_t part = 0;
    Subject subject{};
    Manner manner{};
    std::vector<double> seconds{}, values{};
    std::vector<double> rest{};  ///< Its value when no animation changes it.

    [[nodiscard]] bool is_whole() const {
      const std::size_t width = subject == Subject::Turn      ? 4
                                : subject == Subject::Weights ? rest.size()
                                                              : 3;
      return !seconds.empty() && rest.size() == width && std::ranges::is_sorted(seconds) &&
             values.size() == seconds.size() * width * (manner == Manner::Cubic ? 3 : 1);
    }
  };
  struct Animation {
    std::string name{};
    std::vector<Channel> channels{};
  };

  std::vector<Piece> pieces{};
  std::vector<Part> parts{};
  std::vector<std::pair<std::string, std::string>> images{};  ///< Each a name and its bytes.
  std::vector<Animation> animations{};
  std::set<std::string> left_out{};
};

/// Gives a file that the model names. Throws Failure if it cannot, or may not.
using ReadBeside = std::function<std::string(const std::string&)>;
using DecodeText = std::function<std::string(const std::string& bytes)>;

/// Each throws Failure for what is damaged, or too large.
ModelFile read_gltf(const std::string& content, const ReadBeside& read, const DecodeText& decode);
ModelFile read_obj(const std::string& content, const ReadBeside& read, const DecodeText& decode);
ModelFile read_stl(const std::string& content, const DecodeText& decode);

}  // namespace appl::stdlib
