#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A sound is a picture so that it can have attributes, but it shows nothing.
struct SoundFile final : vm::ContentOf<SoundFile, vm::Group> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{
        "sound", vm::BuiltInType::Group, vm::make_content<SoundFile>, {}, false, true};
    return kind;
  }

  void record(vm::Record& record) override { record.file("file", file); }

  std::string file;
};

/// Of an argument that is a sound, or a file's name. Each file is decoded once.
std::shared_ptr<const Sound> sound_of(const Call& call, std::size_t index);

Value list_of_numbers(const Call& call, const std::vector<double>& values);

}  // namespace appl::stdlib
