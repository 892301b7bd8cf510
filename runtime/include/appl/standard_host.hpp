#pragma once

#include <appl/file_host.hpp>
#include <map>
#include <memory>

namespace appl {

struct ClipFacts;

namespace tex {
class Formulas;
}

/// A FileHost that also shapes text, with the machine's fonts, and reads images, SVG, sound, video
/// and formulas, and draws on plates. It serves one thread at a time.
class StandardHost : public FileHost {
public:
  explicit StandardHost(Grants own_grants = {});
  ~StandardHost() override;
  StandardHost(const StandardHost&) = delete;
  StandardHost& operator=(const StandardHost&) = delete;

  TextOutline shape_text(const TextRequest& request) override;
  std::shared_ptr<const Bitmap> decode_image(const std::string& file_content) override;
  std::shared_ptr<const Bitmap> raw_image(const std::shared_ptr<const Bitmap>& image,
                                          bool is_opaque) override;
  std::shared_ptr<const Sound> decode_sound(const std::string& file_content) override;
  std::shared_ptr<Clip> open_clip(const std::string& file) override;
  void stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) override;
  void repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) override;
  Artwork import_svg(const SvgRequest& request) override;
  std::shared_ptr<const Formula> typeset_formula(const FormulaRequest& request) override;
  void expect_formula(const std::string& text, bool is_sure) override;
  /// Whether latex and dvisvgm are installed. Formulas that are in the cache need neither.
  static bool has_tex();

  /// Told of what is amiss but stops nothing, such as a missing font.
  virtual void warn(const std::string& /*message*/) {}

private:
  class Typesetter;
  Typesetter& typesetter();

  std::unique_ptr<Typesetter> typesetter_;  ///< Made on first use, since fonts are slow to load.
  std::unique_ptr<tex::Formulas> formulas_;
  /// By the hash of their files, so that an engine that replays another decodes nothing.
  std::map<std::size_t, std::weak_ptr<const Sound>> sounds_;
  std::map<std::size_t, std::weak_ptr<const Bitmap>> images_;
  std::map<std::string, std::weak_ptr<const ClipFacts>>
      clips_;  ///< By the versions of their files.
};

}  // namespace appl
