#include "lang/syntax/settings.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

/// These are saved, so they must be the same in every build.
class Digests {
public:
  std::string add(const std::string& name, const Phrase& phrase) {
    std::uint64_t digest = known_.contains(name) ? known_[name] : 0;
    fold(phrase.items, digest);
    return fmt::format("{:x}", known_[name] = digest);
  }

private:
  void fold(const std::vector<Item>& items, std::uint64_t& digest) const {
    const auto mix = [&digest](const std::string& part) {
      digest = XXH3_64bits_withSeed(part.data(), part.size(), digest);
    };
    for (const Item& item : items) {
      if (item.type == Item::Type::LineEnd) continue;
      mix(fmt::format("{} {}(", item.number, item.text));
      const bool is_name = item.type == Item::Type::Name || item.type == Item::Type::Word;
      if (is_name && known_.contains(item.text)) mix(std::to_string(known_.at(item.text)));
      fold(item.items, digest);
      for (const Phrase& phrase : item.phrases) fold(phrase.items, digest);
      mix(")");
    }
  }

  std::map<std::string, std::uint64_t> known_;
};

}  // namespace

Settings settings_in(const std::vector<Phrase>& phrases) {
  Digests digests;
  Settings settings;
  for (const Phrase& phrase : phrases) {
    const std::vector<Item>& items = phrase.items;
    if (items.size() < 3) continue;
    if (items[0].is_any(words::definers)) digests.add(items[1].text, phrase);
    if (items[1].is("=") && !items[0].is_picture_name())
      settings[items[0].text] = digests.add(items[0].text, phrase);
  }
  return settings;
}

}  // namespace appl::lang
