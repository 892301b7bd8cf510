#pragma once

#include <string_view>

namespace appl::svg {

/// Something that a style can say of an element.
struct Property {
  std::string_view name;
  bool inherited;
  bool (*is_readable)(std::string_view value);
  std::string_view words{};  ///< Other values that it may have.

  [[nodiscard]] bool can_be(std::string_view value) const;
};

/// Null if it is of no concern to us.
const Property* find_property(std::string_view name);

}  // namespace appl::svg
