#pragma once

#include <appl/artwork.hpp>

namespace appl::svg {

struct Settings {
  /// The size of one of its units. If none is given, its viewBox is made 2 high, and clips it.
  std::optional<double> unit{};
  bool ids_as_symbols = false;
};

/// Throws Failure.
Artwork read(const std::string& file_content, const Settings& settings = {});

}  // namespace appl::svg
