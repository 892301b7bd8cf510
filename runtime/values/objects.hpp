#pragma once

#include <string>

#include "runtime/values/code.hpp"
#include "runtime/values/heap.hpp"
#include "runtime/values/text.hpp"
#include "runtime/values/two_ended.hpp"

/// The small kinds of object. Texts, lists, pictures and strands have files of their own.
namespace appl::vm {

struct GradientObject : Object {
  static constexpr Type own_type = Type::Gradient;
  explicit GradientObject(std::shared_ptr<const Gradient> shared)
      : Object(own_type), gradient(std::move(shared)) {}
  std::size_t trace(Heap& heap) override {
    heap.mark(maker);
    heap.mark(follower);
    return sizeof(*this);
  }

  std::shared_ptr<const Gradient> gradient;
  /// For a shader: a function that makes it afresh, and one that binds a picture's style to that.
  Value maker, follower;
};

/// A local name that a closure or a place shares.
struct Cell : Object {
  static constexpr Type own_type = Type::Cell;
  explicit Cell(Value held) : Object(own_type), value(held) {}
  std::size_t trace(Heap& heap) override {
    heap.mark(value);
    return sizeof(*this);
  }

  Value value;
};

struct Closure : Object {
  static constexpr Type own_type = Type::Closure;
  explicit Closure(Code& own_code) : Object(own_type), code(own_code) {}
  std::size_t trace(Heap& heap) override {
    for (const Value captured : captures) heap.mark(captured);
    return sizeof(*this) + captures.bytes_elsewhere();
  }

  Code& code;
  TwoEnded<Value, 3> captures;
};

/// An attribute or function as a value. It keeps the view of the file that named it, so library
/// code that is handed one sees what that file sees.
struct Reference : Object {
  static constexpr Type own_type = Type::Reference;
  explicit Reference(lang::Reference named)
      : Object(own_type), family(named.family), view(named.view) {}
  std::size_t trace(Heap& /*heap*/) override { return sizeof(*this); }

  const lang::FamilyId family;
  const lang::UnitId view;
  std::vector<std::unique_ptr<Site>> calls;  ///< By the number of arguments.
  std::unique_ptr<Site> replace;
  std::unique_ptr<Site> alter;

  /// For the type of picture last met: its built-in or stored definition, if no program's has a
  /// say.
  struct {
    std::uint32_t version = 0;
    const Lineage* lineage = nullptr;
    const Body* body = nullptr;
  } plain;
};

/// Something that can be read and set.
struct Place : Object {
  static constexpr Type own_type = Type::Place;
  enum class Form : std::uint8_t {
    Global,     ///< `key` is its number.
    Cell,       ///< `owner`; `key` may be another place to write too.
    Element,    ///< Of the list `owner`, at the position or key `key`.
    Attribute,  ///< The Reference `key`, of `owner`.
  };

  Place(Form own_form, Value own_owner, Value own_key)
      : Object(own_type), form(own_form), owner(own_owner), key(own_key) {}
  std::size_t trace(Heap& heap) override {
    heap.mark(owner);
    heap.mark(key);
    return sizeof(*this);
  }

  const Form form;
  const Value owner;
  const Value key;
};

}  // namespace appl::vm
