#pragma once

#include <optional>
#include <span>

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// `...`: an argument that the animator gives by pointing.
class Pointing {
public:
  struct Answer {
    lang::Span span;
    Value value;  ///< A picture, or a pair of numbers.
  };

  explicit Pointing(Machine& machine) : machine_(machine) {}
  void mark(Heap& heap) const;

  /// Carries out Primitive::Pointing. If it must wait it leaves its arguments, to be tried again.
  Value ask(std::span<const Value> request);

  /// The pictures that would do, while a `...` waits.
  std::optional<std::vector<Picture*>> candidates;
  /// Those given in direct commands, for a transcript.
  std::vector<Answer> answers;

private:
  [[nodiscard]] Picture* meant_by(Picture& shape, std::span<const Value> types) const;
  Value answer(Value recorded, Value given);

  Machine& machine_;
};

}  // namespace appl::vm
