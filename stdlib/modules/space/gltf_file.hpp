#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <appl/result.hpp>

#include "stdlib/modules/space/model_file.hpp"

namespace appl::stdlib {

/// A glTF file as tinygltf reads it, with the checks that it leaves out. A primitive's indices are
/// among its attributes, as "indices".
class GltfFile {
public:
  GltfFile(const std::string& content, const ReadBeside& read, const DecodeText& decode);

  /// All that an accessor gives, which must be in rows of one of some widths.
  std::vector<double> numbers(int accessor, std::initializer_list<int> widths,
                              std::string_view use);

  tinygltf::Model model;
  std::set<std::string> unread;  ///< Why files that it names could not be read.

private:
  /// Of rows that are `stride` apart, or else touch.
  std::vector<double> numbers_in(int view, std::size_t offset, std::size_t rows, int width,
                                 int type, bool is_share) const;

  std::size_t count_ = 0;  ///< Of the numbers so far.
};

template <typename Item>
const Item& item_of(const std::vector<Item>& items, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items))
    throw Failure(fmt::format("it refers to {} {}, but has only {}, numbered from 0", what, index,
                              items.size()));
  return items[index];
}

}  // namespace appl::stdlib
