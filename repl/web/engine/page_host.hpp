#pragma once

#include "page/pack.hpp"
#include "unwritten_files.hpp"
#include "web/engine/typesetter.hpp"

namespace appl::web {

/// What every run of one film shares.
struct Stock {
  void fill(page::Pack own_pack);

  page::Pack pack;
  std::map<std::string, const page::StoredText*> texts;
  std::map<FormulaRequest, std::shared_ptr<const Formula>> formulas;
  /// TeX's glyphs and MathJax's have other names, so once one formula is MathJax's all must be.
  bool uses_mathjax = false;
  Typesetter typesetter;
  std::map<std::string, std::shared_ptr<const Sound>> sounds;
  std::map<std::uint64_t, std::weak_ptr<const Bitmap>> images;
};

/// A one-file page's engine has no reader of SVG, since it has its drawings ready.
Artwork import_drawing(const SvgRequest& request, Host& host);

/// Answers from a pack, and else asks the page. What a script writes is kept only in memory.
class PageHost : public Host {
public:
  explicit PageHost(Stock& stock) : stock_(stock) {}

  void print(std::string_view line) override;
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  void remove_data(const std::string& name, const std::string& script) override;
  std::vector<std::string> list_folder(const std::string& name, const std::string& script) override;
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

  std::vector<std::string> printed;

private:
  Stock& stock_;
  cli::UnwrittenFiles written_;
};

}  // namespace appl::web
