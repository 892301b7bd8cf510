#include "page/recorder.hpp"

#include <fmt/format.h>

#include <appl/files.hpp>
#include <appl/text.hpp>
#include <filesystem>

#include "lang/source/spelling.hpp"
#include "page/movies.hpp"
#include "runtime/frame/base64.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/image_file.hpp"

namespace appl::page {
namespace {

/// A browser holds a page several times over as it opens it.
constexpr std::size_t most_bytes = std::size_t{200} << 20;
/// Past this many, as a counter makes, a page shapes them itself.
constexpr std::size_t most_texts = 2000;

void replace_all(std::string& text, const std::string& old, const std::string& other) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += other.size())
    text.replace(at, old.size(), other);
}

/// Whether each line that has this name of a file is one that writes or removes a file.
bool is_only_written(const std::string& name, std::string_view sources) {
  for (std::size_t at = 0; (at = sources.find(name, at)) != std::string::npos; ++at) {
    const std::size_t start = sources.rfind('\n', at) + 1;
    const std::string_view before = sources.substr(start, at - start);
    const auto has = [&](const char* word) { return before.find(word) != std::string::npos; };
    if (has("READ") || std::ranges::none_of(std::array{"WRITE", "SAVE", "REMOVEFILE"}, has))
      return false;
  }
  return true;
}

}  // namespace

class Recorder::KeptClip : public Clip {
public:
  KeptClip(Recorder& recorder, std::shared_ptr<Clip> real, StoredClip& stored)
      : recorder_(recorder), real_(std::move(real)), stored_(stored) {
    size = stored.size = real_->size;
    starts = stored.starts = real_->starts;
    seconds = stored.seconds = real_->seconds;
  }

  std::shared_ptr<const Bitmap> frame(std::size_t index) override {
    std::shared_ptr<const Bitmap> image = real_->frame(index);
    if (std::string& file = stored_.frames[index]; file.empty()) {
      file = recorder_.workshop_.encode_frame(*image);
      recorder_.count_answer(file.size());
    }
    return image;
  }

  std::shared_ptr<const Sound> sound() override {
    std::shared_ptr<const Sound> heard = real_->sound();
    if (heard && stored_.sound.empty())
      stored_.sound = recorder_.keep_sound(std::to_string(recorder_.pack_.sounds.size()), *heard);
    return heard;
  }

private:
  Recorder& recorder_;
  std::shared_ptr<Clip> real_;
  StoredClip& stored_;
};

void Recorder::count_answer(std::size_t bytes) {
  ++fresh_questions;
  if ((bytes_ += bytes) > most_bytes)
    throw Failure(
        fmt::format("a page can hold at most {} MiB of files and video", most_bytes >> 20));
}

Script Recorder::read_script(const std::string& name, const std::string& using_script) {
  const std::string key = key_of(name, using_script);
  if (key == pack_.script.name) return pack_.script;
  Script script{key, workshop_.host.read_script(key, workshop_.script_path).text, key};
  if (script_keys_.insert(key).second) sources += script.text;
  pack_.files[key] = script.text;
  return script;
}

std::string Recorder::read_data(const std::string& name, const std::string& script) {
  const std::string key = key_of(name, script);
  if (written_.has_changed(key)) return written_.read(key);
  if (!pack_.files.contains(key)) {
    std::string content = workshop_.host.read_data(key, workshop_.script_path);
    if (content.find("genesys-movie") != std::string::npos || key.ends_with(".genesys"))
      content = without_unseen_work(content);
    count_answer(content.size());
    pack_.files[key] = std::move(content);
  }
  return pack_.files[key];
}

void Recorder::write_data(const std::string& name, const std::string& script,
                          std::string_view content) {
  written_.write(key_of(name, script), content);
}

void Recorder::remove_data(const std::string& name, const std::string& script) {
  written_.remove(key_of(name, script));
}

std::vector<std::string> Recorder::list_folder(const std::string& name, const std::string& script) {
  const std::string key = key_of((std::filesystem::path(name) / ".").string(), script);
  return pack_.folders[key] = workshop_.host.list_folder(key, workshop_.script_path);
}

TextOutline Recorder::shape_text(const TextRequest& request) {
  TextOutline outline = workshop_.host.shape_text(request);
  fonts.insert(request.font);
  if (texts_.size() >= most_texts) {
    has_left_out_text = has_left_out_text || !texts_.contains(key_of(request));
    return outline;
  }
  if (!texts_.insert(key_of(request)).second) return outline;
  StoredText& stored = pack_.texts.emplace_back(StoredText{request, outline});
  stored.outline.path = {};
  for (TextOutline::Letter& letter : stored.outline.letters) {
    const Point place = letter.path->points.empty() ? Point{} : letter.path->points[0];
    const std::shared_ptr<const Path> own = transformed(*letter.path, shift_by(place * -1));
    std::string shape(reinterpret_cast<const char*>(own->points.data()),
                      own->points.size() * sizeof(Point));
    letter.path = glyphs_.try_emplace(std::move(shape), own).first->second;
    stored.places.push_back(place);
  }
  return outline;
}

std::shared_ptr<const Bitmap> Recorder::decode_image(const std::string& file_content) {
  std::shared_ptr<const Bitmap> image = workshop_.host.decode_image(file_content);
  bare_images_[file_content] = image->file.empty() ? without_notes(file_content) : image->file;
  return image;
}

std::string Recorder::keep_sound(const std::string& content, const Sound& sound) {
  std::string stand_in = stand_in_for(content);
  if (pack_.sounds.contains(stand_in)) return stand_in;
  // Pictures that follow a sound must find the very same samples.
  const bool is_measured =
      sources.find("LOUDNESS") != std::string::npos || sources.find("BEATS") != std::string::npos;
  constexpr double short_seconds = 2;
  StoredSound stored{workshop_.encode_sound(sound, is_measured || sound.seconds() < short_seconds),
                     sound.length()};
  count_answer(stored.file.size());
  pack_.sounds[stand_in] = std::move(stored);
  return stand_in;
}

std::shared_ptr<const Sound> Recorder::decode_sound(const std::string& file_content) {
  std::shared_ptr<const Sound> sound = workshop_.host.decode_sound(file_content);
  keep_sound(file_content, *sound);
  return sound;
}

std::shared_ptr<Clip> Recorder::open_clip(const std::string& file) {
  const std::string key = key_of(file, "");
  std::shared_ptr<Clip> real = workshop_.host.open_clip(beside(workshop_.script_path, key));
  return clips_[key] = std::make_shared<KeptClip>(*this, std::move(real), pack_.clips[key]);
}

/// The files that it links to become part of the drawing, and are not kept besides.
Artwork Recorder::import_svg(const SvgRequest& request) {
  std::set<std::string> before;
  for (const auto& [key, content] : pack_.files) before.insert(key);
  Artwork drawing = workshop_.host.import_svg(request);
  std::erase_if(pack_.files, [&](const auto& file) { return !before.contains(file.first); });
  return pack_.drawings[stand_in_for(request.file_content)] = std::move(drawing);
}

std::shared_ptr<const Formula> Recorder::typeset_formula(const FormulaRequest& request) {
  std::shared_ptr<const Formula> formula = workshop_.host.typeset_formula(request);
  if (formulas_.size() < most_texts && formulas_.insert(request).second) {
    pack_.formulas.emplace_back(request, formula);
    ++fresh_questions;
  }
  pack_.needs_maths = pack_.needs_maths || !formulas_.contains(request);
  return formula;
}

void Recorder::expect_formula(const std::string& text, bool is_sure) {
  quoted.insert(text);
  workshop_.host.expect_formula(text, is_sure);
}

void Recorder::keep_named_file(const std::string& name) {
  const std::string ending = detail::lower_case(std::filesystem::path(name).extension().string());
  const auto is_one_of = [&](std::string_view endings) {
    return !ending.empty() && lang::is_one_of(ending, endings);
  };
  if (is_one_of(".csv .tsv .json .motion .bvh")) read_data(name, "");
  if (is_one_of(".png .jpg .jpeg .gif .webp")) decode_image(read_data(name, ""));
  if (is_one_of(".wav .mp3 .flac .ogg .opus .m4a")) decode_sound(read_data(name, ""));
  if (!is_one_of(".svg")) return;
  const auto read_beside = [&](const std::string& other) { return read_data(other, name); };
  import_svg({read_data(name, ""), {1, 1, 1, 1}, read_beside});
}

void Recorder::keep_what_may_be_needed() {
  for (const auto& [key, clip] : clips_) {
    for (std::size_t index = 0; index < clip->starts.size(); ++index) {
      if (!pack_.clips[key].frames.contains(index)) clip->frame(index);
    }
  }
  for (const std::string& script : script_keys_) {
    for (const std::string& text : quoted) {
      const std::string key = key_of(text, script);
      const bool is_outside = key.find_first_of("/~.") == 0;
      const bool is_hidden = key.find("/.") != std::string::npos;
      if (is_outside || is_hidden || pack_.files.contains(key) || written_.has_changed(key))
        continue;
      if (is_only_written(text, sources)) continue;
      try {
        keep_named_file(key);
      } catch (const Failure&) {
        // It was only a guess. If the page comes to need it, it will say so then.
        pack_.files.erase(key);
      }
    }
  }
}

void Recorder::leave_out_private_notes() {
  for (auto& [key, content] : pack_.files) {
    const std::string stand_in = stand_in_for(content);
    if (pack_.drawings.contains(stand_in) || pack_.sounds.contains(stand_in)) content = stand_in;
    if (const auto bare = bare_images_.find(content); bare != bare_images_.end())
      content = bare->second;
  }
  // A model's images lie inside its file, where they must keep their lengths.
  for (auto& [image, bare] : bare_images_) {
    if (image == bare || bare.size() > image.size()) continue;
    bare.resize(image.size());
    for (const auto& [old, other] : {std::pair(image, bare), {to_base64(image), to_base64(bare)}}) {
      for (auto& [key, content] : pack_.files) replace_all(content, old, other);
    }
  }
}

}  // namespace appl::page
