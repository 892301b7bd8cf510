#pragma once

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// Attributes bound by LET. A binding is worked out, and written into its picture, whenever
/// something is about to read what it writes.
class Bindings {
public:
  explicit Bindings(Machine& machine) : machine_(machine) {}

  /// False until the first LET of an attribute, so that scripts without one pay nothing.
  [[nodiscard]] bool any() const { return any_; }

  void mark(Heap& heap) const;
  /// Whether no LET can change what the picture itself holds.
  [[nodiscard]] bool leave_alone(const Picture& picture) const {
    return !any_ || (picture.bindings.empty() && spreading_.empty() && !picture.is_placeless() &&
                     !picture.is_group());
  }

  void bind(Picture& picture, Reference& attribute, Closure& formula);
  /// For a copy of another picture's.
  void adopt(Picture& picture, const Binding& binding);
  /// Ends the binding of an attribute that is being set, and of those that set the same place.
  static void release(Picture& picture, lang::FamilyId attribute, Facets writes) {
    if (!picture.bindings.empty()) release_bound(picture, attribute, writes);
  }

  void before_reading(Value subject, lang::FamilyId attribute, Facets reads) {
    if (any_ && subject.is_picture()) refresh(subject.as<Picture>(), reads, attribute);
  }
  /// Brings these facets up to date, in its members and origins too where they matter.
  void refresh(Picture& picture, Facets reads, lang::FamilyId attribute = lang::no_id);
  /// All of the picture's own.
  void refresh_all(Picture& picture);
  /// All that drawing these depends on.
  void refresh_drawn(const std::vector<Picture*>& wholes);
  /// All that the next frame depends on.
  void refresh_screen();
  /// Ends the LET that made the last `refresh_screen` fail.
  void drop_failed();

private:
  class Pass;

  static void release_bound(Picture& picture, lang::FamilyId attribute, Facets writes);
  [[nodiscard]] const Body& body_of(const Reference& attribute) const;
  void refresh_own(Picture& picture, Facets reads, lang::FamilyId attribute);
  void write(Picture& picture, Binding binding);

  Machine& machine_;
  bool any_ = false;
  std::uint64_t pass_ = 0;
  int depth_ = 0;
  Picture* refreshing_ = nullptr;
  const Closure* refreshed_formula_ = nullptr;
  /// Collections with a LET. It acts on their members, so they are kept even if nothing names them.
  std::vector<Picture*> spreading_;
};

}  // namespace appl::vm
