#include "web/engine/page_host.hpp"

#include <appl/digest.hpp>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "runtime/host/media/images.hpp"
#include "runtime/render/plates.hpp"
#include "runtime/render/shading/shading.hpp"
#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

using page::key_of;

/// A pack calls its maker's home folder ~, though the script may spell that out.
template <typename Packed>
auto find_in(const Packed& all, const std::string& key) {
  if (all.contains(key) || !key.starts_with('/')) return all.find(key);
  auto longest = all.end();
  for (auto each = all.lower_bound("~/"); each != all.lower_bound("~0"); ++each) {
    if (key.ends_with(each->first.substr(1)) &&
        (longest == all.end() || each->first.size() > longest->first.size()))
      longest = each;
  }
  return longest;
}

class PackedClip : public Clip {
public:
  PackedClip(const page::StoredClip& stored, Host& host) : stored_(stored), host_(host) {
    size = stored.size;
    starts = stored.starts;
    seconds = stored.seconds;
  }

  std::shared_ptr<const Bitmap> frame(std::size_t index) override {
    const auto found = stored_.frames.find(index);
    if (found == stored_.frames.end())
      throw Failure("this page holds only the part of it that its film showed");
    return last_ = host_.decode_image(found->second);
  }
  std::shared_ptr<const Sound> sound() override {
    return stored_.sound.empty() ? nullptr : host_.decode_sound(stored_.sound);
  }

private:
  const page::StoredClip& stored_;
  Host& host_;
  std::shared_ptr<const Bitmap> last_;  ///< So that the host need not decode it again.
};

}  // namespace

void Stock::fill(page::Pack own_pack) {
  pack = std::move(own_pack);
  texts.clear();
  for (const page::StoredText& text : pack.texts) texts[key_of(text.request)] = &text;
  formulas = {pack.formulas.begin(), pack.formulas.end()};
  uses_mathjax = false;
  sounds.clear();
  for (auto each = pack.typefaces.rbegin(); each != pack.typefaces.rend(); ++each)
    typesetter.fonts.add(std::move(*each));
}

void PageHost::print(std::string_view line) {
  // A loop can print far more in a moment than a page can show.
  constexpr std::size_t most_lines = 20'000;
  if (printed.size() == most_lines)
    printed.erase(printed.begin(), printed.begin() + most_lines / 2);
  printed.emplace_back(line);
}

Script PageHost::read_script(const std::string& name, const std::string& using_script) {
  const std::string key = key_of(name, using_script);
  return {key, key == stock_.pack.script.name ? stock_.pack.script.text : read_data(key, ""), key};
}

std::string PageHost::read_data(const std::string& name, const std::string& script) {
  const std::string key = key_of(name, script);
  if (written_.has_changed(key)) return written_.read(key);
  const auto packed = find_in(stock_.pack.files, key);
  return packed != stock_.pack.files.end() ? packed->second : ask_for(Supply::File, key);
}

void PageHost::write_data(const std::string& name, const std::string& script,
                          std::string_view content) {
  written_.write(key_of(name, script), content);
}

void PageHost::remove_data(const std::string& name, const std::string& script) {
  written_.remove(key_of(name, script));
}

std::vector<std::string> PageHost::list_folder(const std::string& name, const std::string& script) {
  const std::string key = key_of((std::filesystem::path(name) / ".").string(), script);
  if (const auto packed = find_in(stock_.pack.folders, key); packed != stock_.pack.folders.end())
    return packed->second;
  return nlohmann::json::parse(ask_for(Supply::Folder, key));
}

TextOutline PageHost::shape_text(const TextRequest& request) {
  const auto stored = stock_.texts.find(key_of(request));
  return stored != stock_.texts.end() ? outline_of(*stored->second)
                                      : stock_.typesetter.shape(request, *this);
}

std::shared_ptr<const Bitmap> PageHost::decode_image(const std::string& file_content) {
  std::erase_if(stock_.images, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<const Bitmap>& known = stock_.images[detail::digest_of(file_content)];
  std::shared_ptr<const Bitmap> image = known.lock();
  const auto warn = [this](const std::string& oddity) {
    stock_.typesetter.warnings.push_back(oddity);
  };
  if (!image) known = image = decode_image_file(file_content, warn);
  return image;
}

std::shared_ptr<const Bitmap> PageHost::raw_image(const std::shared_ptr<const Bitmap>& image,
                                                  bool is_opaque) {
  return decode_raw(image, is_opaque);
}

std::shared_ptr<const Sound> PageHost::decode_sound(const std::string& file_content) {
  const std::string stand_in = page::stand_in_for(file_content);
  if (const auto known = stock_.sounds.find(stand_in); known != stock_.sounds.end())
    return known->second;
  const auto stored = stock_.pack.sounds.find(stand_in);
  const bool is_stored = stored != stock_.pack.sounds.end();
  const std::string samples =
      ask_for(Supply::Sound, is_stored ? stored->second.file : file_content);
  // A decoder may add a little silence, which would change the film's timing.
  Sound sound{
      std::vector<std::int16_t>(is_stored ? 2 * stored->second.length : samples.size() / 2)};
  std::memcpy(sound.samples.data(), samples.data(),
              std::min(samples.size(), 2 * sound.samples.size()));
  return stock_.sounds[stand_in] = std::make_shared<const Sound>(std::move(sound));
}

std::shared_ptr<Clip> PageHost::open_clip(const std::string& file) {
  const auto stored = find_in(stock_.pack.clips, key_of(file, ""));
  if (stored == stock_.pack.clips.end())
    throw Failure("a browser plays only the videos that appl render has put in a page");
  return std::make_shared<PackedClip>(stored->second, *this);
}

void PageHost::stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) {
  render::stamp(plate, nodes, to_pixels);
}

void PageHost::repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) {
  render::filter(plate, shader, to_places);
}

Artwork PageHost::import_svg(const SvgRequest& request) {
  const auto stored = stock_.pack.drawings.find(page::stand_in_for(request.file_content));
  return stored != stock_.pack.drawings.end() ? stored->second : import_drawing(request, *this);
}

std::shared_ptr<const Formula> PageHost::typeset_formula(const FormulaRequest& request) {
  const auto stored = stock_.formulas.find(request);
  if (stored == stock_.formulas.end()) {
    // The delay makes the film start again, with no formula of TeX's.
    if (!std::exchange(stock_.uses_mathjax, true) && !stock_.formulas.empty()) delay();
    return stock_.typesetter.set_formula(request, *this);
  }
  try {
    if (stock_.uses_mathjax) return stock_.typesetter.set_formula(request, *this);
  } catch (const TexFailure&) {
    // It needs a package that only TeX has.
  }
  return stored->second;
}

}  // namespace appl::web
