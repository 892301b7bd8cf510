#pragma once

#include <appl/frame.hpp>
#include <bit>
#include <cstdint>

namespace appl::vm {

class Heap;

/// Anything that the collector owns.
struct Object {
  enum class Type : std::uint8_t {
    Text,
    Aggregate,
    Picture,
    Closure,
    Reference,
    Strand,
    Gradient,
    Cell,
    Place,
    Context,
    Opaque,
  };

  explicit Object(Type own_type) : type(own_type) {}
  virtual ~Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  /// Marks what it refers to, and returns the bytes that it occupies.
  virtual std::size_t trace(Heap& heap) = 0;

  Object* older = nullptr;
  const Type type;
  bool marked = false;
  std::uint8_t block_size = 0;  ///< If the heap is to use its memory again: in the heap's units.
};

/// Eight bytes: a double, or a NaN that no arithmetic produces, whose top 16 bits say what the
/// other 48 are.
class Value {
public:
  constexpr Value() = default;  ///< NONE
  constexpr Value(double number) : bits_(std::bit_cast<std::uint64_t>(number)) {}
  Value(Colour colour);
  /// Null is NONE.
  Value(const Object* object) {
    if (!object) return;
    const Tag tag = object->type == Object::Type::Aggregate ? AggregateTag
                    : object->type == Object::Type::Picture ? PictureTag
                                                            : ObjectTag;
    bits_ = tagged(tag, std::bit_cast<std::uintptr_t>(object));
  }
  Value(bool) = delete;

  static constexpr Value truth(bool truth) { return from_bits(tagged(TruthTag, truth ? 3 : 2)); }
  /// What a name holds before it is given anything.
  static constexpr Value unbound() { return from_bits(tagged(LazyTag, 0)); }
  /// What a name holds after LET: a closure to call at each use.
  static Value formula(const Object* closure) {
    return from_bits(tagged(LazyTag, std::bit_cast<std::uintptr_t>(closure)));
  }

  [[nodiscard]] constexpr bool is_number() const { return bits_ < tagged(TruthTag, 0); }
  [[nodiscard]] constexpr bool is_none() const { return bits_ == tagged(TruthTag, 0); }
  [[nodiscard]] constexpr bool is_truth() const { return (bits_ | 1U) == tagged(TruthTag, 3); }
  [[nodiscard]] constexpr bool is_colour() const { return tag() == ColourTag; }
  [[nodiscard]] constexpr bool is_aggregate() const { return tag() == AggregateTag; }
  [[nodiscard]] constexpr bool is_picture() const { return tag() == PictureTag; }
  [[nodiscard]] constexpr bool is_list() const { return is_aggregate() || is_picture(); }
  [[nodiscard]] constexpr bool is_unbound() const { return bits_ == tagged(LazyTag, 0); }
  /// Unbound, or a formula: a name that holds this cannot simply be read.
  [[nodiscard]] constexpr bool is_lazy() const { return bits_ >= tagged(LazyTag, 0); }

  [[nodiscard]] constexpr double number() const { return std::bit_cast<double>(bits_); }
  [[nodiscard]] constexpr bool truth() const { return (bits_ & 1U) != 0; }
  [[nodiscard]] Colour colour() const;
  /// The object or formula that it refers to, or null.
  [[nodiscard]] Object* object() const { return tag() >= AggregateTag ? pointer() : nullptr; }

  template <typename T>
  [[nodiscard]] T& as() const {
    return *static_cast<T*>(pointer());
  }
  /// Null unless it is a T.
  template <typename T>
  [[nodiscard]] T* to() const {
    return tag() >= AggregateTag && tag() < LazyTag && pointer()->type == T::own_type ? &as<T>()
                                                                                      : nullptr;
  }

  [[nodiscard]] constexpr bool same_as(Value other) const { return bits_ == other.bits_; }

private:
  enum Tag : std::uint16_t {
    TruthTag = 0xFFF9,
    ColourTag,
    AggregateTag,
    PictureTag,
    ObjectTag,
    LazyTag
  };
  static constexpr int payload_bits = 48;

  static constexpr std::uint64_t tagged(Tag tag, std::uint64_t payload) {
    return std::uint64_t{tag} << payload_bits | payload;
  }
  static constexpr Value from_bits(std::uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  [[nodiscard]] constexpr std::uint64_t tag() const { return bits_ >> payload_bits; }
  [[nodiscard]] Object* pointer() const {
    return std::bit_cast<Object*>(
        static_cast<std::uintptr_t>(bits_ & ((std::uint64_t{1} << payload_bits) - 1)));
  }

  std::uint64_t bits_ = std::uint64_t{TruthTag} << payload_bits;
};

static_assert(sizeof(Value) == 8);

}  // namespace appl::vm
