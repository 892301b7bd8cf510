// Whether a function would give what it gave before, without calling it. Its code says which names
// and attributes it may read, and their values are summed up in a digest.
#include <appl/digest.hpp>
#include <unordered_set>

#include "runtime/frame/stopping.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

class Inputs {
public:
  explicit Inputs(vm::Machine& machine) : machine_(machine) {
    add_bytes(machine.dispatcher.version());
    add_bytes(machine.film.seed());
  }

  /// Nothing if it may read the clock, a device or a random number, or too much to be worth
  /// checking.
  std::optional<std::uint64_t> digest_of(Value whole) {
    constexpr std::size_t most_reads = 200;
    pending_.push_back(whole);
    std::set<std::pair<std::size_t, std::size_t>> read;
    while (!pending_.empty() && is_known_) {
      for (std::size_t at = 0; at < pending_.size() && is_known_; ++at) add(pending_[at]);
      pending_.clear();
      if (pictures_.size() * attributes_.size() > most_reads) return std::nullopt;
      for (std::size_t at = 0; at < pictures_.size() * attributes_.size(); ++at) {
        const std::pair which(at / attributes_.size(), at % attributes_.size());
        if (read.insert(which).second)
          read_attribute(*attributes_[which.second], *pictures_[which.first]);
      }
    }
    return is_known_ ? std::optional(detail::digest_of(bytes_)) : std::nullopt;
  }

private:
  template <typename Plain>
  void add_bytes(const Plain& plain) {
    bytes_.append(reinterpret_cast<const char*>(&plain), sizeof(plain));
  }

  void read_attribute(vm::Reference& attribute, Picture& picture) {
    try {
      pending_.push_back(machine_.get(attribute, &picture));
    } catch (const vm::ScriptError& error) {
      // It is not for this picture, and the function does not ask it of this one, or it would fail.
      if (!error.catchable) throw;
    }
  }

  void add(Value value) {
    allow_stop_at(bytes_.size() / sizeof(double));
    if (value.is_lazy() && !value.is_unbound()) return pending_.push_back(machine_.settle(value));
    vm::Object* object = value.object();
    if (!object) return add_bytes(value);
    const auto [entry, is_new] = numbers_.try_emplace(object, numbers_.size());
    add_bytes(entry->second);
    if (!is_new) return;
    if (const auto* text = value.to<vm::Text>()) {
      add_bytes(detail::digest_of(text->text()));
    } else if (value.is_list()) {
      add_list(value);
    } else if (const auto* cell = value.to<vm::Cell>()) {
      pending_.push_back(cell->value);
    } else if (const auto* closure = value.to<vm::Closure>()) {
      pending_.insert(pending_.end(), closure->captures.begin(), closure->captures.end());
      add_code(closure->code);
    } else if (const auto* word = value.to<vm::Reference>()) {
      add_bytes(word->family);
      add_word({word->family, word->view}, 1);
    } else {
      is_known_ = false;
    }
  }

  void add_list(Value value) {
    auto* picture = value.to<Picture>();
    const vm::List& list = picture ? picture->members() : value.as<vm::List>();
    if (picture) add_bytes(pictures_.emplace_back(picture)->id);
    add_bytes(std::array<std::size_t, 2>{list.items.size(), list.pointer});
    for (std::size_t at = 0; at < list.items.size(); ++at) {
      if (const std::string* key = list.key_at(at)) add_bytes(detail::digest_of(*key, at));
      if (list.items[at].is_number()) {
        add_bytes(list.items[at]);
      } else {
        add_bytes(true);
        pending_.push_back(list.items[at]);
      }
    }
  }

  void add_code(const vm::Code& code) {
    const lang::Span source = code.program.source;
    add_bytes(source.file ? detail::digest_of(source.text(), source.begin) : 0);
    if (!codes_.insert(&code).second) return;
    for (const lang::Instruction& instruction : code.program.code) {
      if (instruction.op == lang::Op::GetGlobal)
        pending_.push_back(machine_.global(instruction.wide()));
      using enum lang::Primitive;
      constexpr std::array unknowable{GlobalPlace, Touch, Pointing, Strands};
      if (instruction.op == lang::Op::Primitive &&
          std::ranges::count(unknowable, static_cast<lang::Primitive>(instruction.flag)) > 0)
        is_known_ = false;
    }
    pending_.insert(pending_.end(), code.references.begin(), code.references.end());
    for (const vm::Site& site : code.sites)
      add_word({site.shape.family, site.shape.view}, site.shape.arguments.size());
    for (const vm::Code* child : code.children) add_code(*child);
  }

  void add_word(lang::Reference word, std::size_t arguments) {
    const lang::Vocabulary& vocabulary = machine_.vocabulary;
    const lang::Family& family = vocabulary.family(word.family);
    for (const lang::DefinitionId id : family.members) {
      if (machine_.dispatcher.order_of(id) == 0 ||
          !vocabulary.reaches(word.view, vocabulary.definition(id)))
        continue;
      const vm::Body& body = machine_.dispatcher.body(id);
      if (body.is_pure) continue;
      if (family.role == lang::Role::Attribute && arguments == 1) {
        vm::Reference* attribute = &machine_.reference(word);
        if (std::ranges::count(attributes_, attribute) == 0) attributes_.push_back(attribute);
      } else if (body.code) {
        add_code(*body.code);
      } else {
        is_known_ = false;
      }
    }
  }

  vm::Machine& machine_;
  std::string bytes_;
  bool is_known_ = true;
  std::vector<Value> pending_;
  std::unordered_map<const vm::Object*, std::size_t> numbers_;
  std::unordered_set<const vm::Code*> codes_;
  std::vector<Picture*> pictures_;
  std::vector<vm::Reference*> attributes_;
};

}  // namespace

void install_inputs(Library& library) {
  library
      .function("_INPUTS($value)",
                [](const Call& call) {
                  const std::optional<std::uint64_t> digest =
                      Inputs(call.machine).digest_of(call[0]);
                  return digest ? Value(static_cast<double>(*digest >> 11)) : Value();
                })
      .gives(Kind::Scalar);
}

}  // namespace appl::stdlib
