#pragma once

#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::stdlib {

using lang::Kind;
using vm::Call;
using vm::Picture;
using vm::Value;

/// Declares native words, each by the header that a script would give it.
class Library {
public:
  /// A word just declared, to say more about.
  class Entry {
  public:
    Entry(lang::Definition& definition, vm::Body& body) : definition_(definition), body_(body) {}

    Entry& gives(Kind kind) { return set(definition_.header.result, kind); }
    Entry& elementwise() { return set(definition_.header.elementwise, true); }
    Entry& variadic() { return set(definition_.header.variadic, true); }
    Entry& constructs() { return set(definition_.header.constructor, true); }
    /// For a module's word, which has no entry in a help.txt.
    Entry& help(std::string text) { return set(definition_.help, std::move(text)); }
    Entry& keeps_points() { return set(definition_.keeps_points, true); }
    Entry& pure() { return set(body_.is_pure, true); }
    Entry& reads(vm::Facets facets) { return set(body_.reads, facets); }
    Entry& writes(vm::Facets facets) { return set(body_.writes, facets); }
    Entry& kept_in(double* (*field)(Picture&)) { return set(body_.field, field); }
    Entry& is_style(const vm::Attribute& row) { return set(body_.style, &row); }
    Entry& shortcut(vm::Shortcut quick) { return set(body_.shortcut, quick); }
    /// Makes an attribute settable. The call holds the picture and the value.
    Entry& set_by(const std::function<void(const Call&)>& setter) {
      return set(body_.setter, without_result(setter));
    }

  private:
    template <typename T>
    Entry& set(T& field, T value) {
      field = std::move(value);
      return *this;
    }

    lang::Definition& definition_;
    vm::Body& body_;
  };

  explicit Library(vm::Machine& own_machine) : machine(own_machine) {}

  template <typename Action>
  Entry command(std::string_view header, Action action) {
    return add(lang::Role::Command, header, without_result(action));
  }
  /// A command that makes something, and names it if the command is a constructor.
  Entry maker(std::string_view header, vm::Native native) {
    return add(lang::Role::Command, header, std::move(native));
  }
  Entry function(std::string_view header, vm::Native native) {
    return add(lang::Role::Function, header, std::move(native));
  }
  Entry attribute(std::string_view header, vm::Native native) {
    return add(lang::Role::Attribute, header, std::move(native));
  }
  Entry state(std::string_view header, const std::function<bool(const Call&)>& test) {
    return add(lang::Role::State, header,
               [test](const Call& call) { return Value::truth(test(call)); })
        .gives(Kind::Truth);
  }

  // attributes.cpp
  /// Declares the words of a kind's attributes, and lets saved data hold the kind.
  void kind(const vm::ContentKind& kind);
  /// The same, with a constructor that takes only a place.
  void kind(const vm::ContentKind& kind, const std::string& constructor);
  /// Declares an attribute that every picture has. The row must outlive the machine.
  void style(const vm::Attribute& row);

  /// Makes every word declared so far take effect.
  void activate() const {
    for (const lang::DefinitionId id : declared_) {
      machine.dispatcher.activate(id);
      if (machine.options.unoptimised) machine.dispatcher.body(id).shortcut = nullptr;
    }
  }

  vm::Machine& machine;
  std::string_view topic;  ///< The folder whose words are being declared.
  bool is_module = false;  ///< Then only a script that USEs it sees its public words.

private:
  template <typename Action>
  static vm::Native without_result(Action action) {
    return [action](const Call& call) {
      action(call);
      return Value();
    };
  }

  Entry add(lang::Role role, std::string_view header, vm::Native native);
  Entry add(const vm::Attribute& row, vm::Native read);
  [[nodiscard]] lang::UnitId unit() const;

  std::vector<lang::DefinitionId> declared_;
  using Rows = std::vector<std::pair<const vm::ContentKind*, const vm::Attribute*>>;
  std::map<std::string_view, std::shared_ptr<Rows>> rows_;  ///< Of the kinds that have each word.
};

inline Value text_value(const Call& call, std::string text) {
  return vm::make_text(call.machine.heap, std::move(text));
}

/// An argument that must be finite and not negative.
double extent(const Call& call, std::size_t index);
/// The place of a text argument among some words, which are separated by spaces.
std::size_t choice(const Call& call, std::size_t index, std::string_view words);

/// The user's file that the call comes from.
std::string script_of(const Call& call);
/// What the files that the call names are relative to: that, unless it has said FILESFROM.
std::string calling_script(const Call& call);
/// A file beside that script. It is noted as an input, which nothing may then write over.
std::string read_input(const Call& call, const std::string& name);
/// Gives `use` the content of the file that an argument names, and adds that name to its Failure.
Value with_file(const Call& call, std::size_t index,
                const std::function<Value(const std::string&)>& use);

/// The content of the call's first picture; an error if it is of another kind.
template <typename Own>
const Own& content_of(const Call& call) {
  const Picture& picture = call.picture(0);
  const Own* content = picture.to<Own>();
  if (!content) picture.content().refuse(picture, call.word);
  return *content;
}

/// The same, to be changed.
template <typename Own>
Own& changed_content(const Call& call) {
  content_of<Own>(call);
  return call.picture(0).change<Own>();
}

// attributes.cpp
Value to_value(vm::Heap& heap, const vm::Attribute& row, const vm::Setting& setting);
/// An error if the row does not allow it.
vm::Setting to_setting(const vm::Attribute& row, Value value);

// styling.cpp
/// The pictures that take a style given to `picture`: itself, or its members.
std::vector<Picture*> styled_pictures(vm::Scene& scene, Picture& picture, bool of_whole);
/// The first of those, or null.
Picture* first_styled(vm::Scene& scene, Picture& picture, bool of_whole);
/// Sets a style of the call's picture, and of its members, to the call's value.
void set_style(const Call& call, const vm::Attribute& row);

}  // namespace appl::stdlib
