#include "lang/bind/match.hpp"

#include <algorithm>

#include "lang/source/spelling.hpp"

namespace appl::lang {
namespace {

/// A call may give only some of several connectives: `in` for `in the class`.
bool lead_fits(const std::string& given, const std::string& wanted) {
  if (given == wanted) return true;
  if (wanted.find(' ') == std::string::npos) return false;
  const std::vector<std::string> words = split_words(wanted);
  auto next = words.begin();
  for (const std::string& word : split_words(given)) {
    next = std::find(next, words.end(), word);
    if (next++ == words.end()) return false;
  }
  return true;
}

bool fits(const ArgumentShape& argument, const Parameter& parameter) {
  switch (parameter.passing) {
    case Passing::Attribute:
      return argument.passing == Passing::Attribute &&
             (parameter.attribute_family == no_id || argument.attribute == no_id ||
              parameter.attribute_family == argument.attribute);
    case Passing::Place:
      return argument.passing == Passing::Attribute || argument.passing == Passing::Place;
    default: return may_fit(argument.kind, parameter.kind);
  }
}

class Matcher {
public:
  Matcher(const Header& header, const std::vector<ArgumentShape>& arguments)
      : header_(header), parameters_(header.parameters), arguments_(arguments) {}

  std::optional<Reading> run() {
    place_next(0, 0);
    return found_;
  }

private:
  using Set = std::uint64_t;
  static bool holds(Set set, int parameter) { return (set >> parameter & 1U) != 0; }

  /// `next` is the parameter after the one last filled.
  void place_next(Set used, int next) {
    if (found_ && found_->ambiguous) return;
    if (uses_.size() == arguments_.size()) return finish(used);
    const std::string& lead = arguments_[uses_.size()].lead;
    const int count = static_cast<int>(parameters_.size());
    if (lead == ",") {
      if (next < count && parameters_[next].lead == ",") place_at(next, used);
      if (next == count && header_.variadic) place_rest(used);
      return;
    }
    for (int at = lead.empty() ? next : 0; at < count; ++at) {
      const Parameter& parameter = parameters_[at];
      if (holds(used, at) || parameter.lead == ",") continue;
      if (lead.empty()) {
        place_at(at, used);
        if (!parameter.optional()) return;
      } else if (lead_fits(lead, parameter.lead)) {
        return place_at(at, used);
      }
    }
  }

  void place_at(int at, Set used) {
    const ArgumentShape& argument = arguments_[uses_.size()];
    const bool comma_follows =
        uses_.size() + 1 < arguments_.size() && arguments_[uses_.size() + 1].lead == ",";
    const bool may_be_pair = parameters_[at].starts_pair && !is_scalar(argument.kind);
    const bool matched_before = found_.has_value();
    if (fits(argument, parameters_[at]) && (comma_follows || !may_be_pair)) {
      uses_.push_back({at, 1});
      place_next(used | Set{1} << at, at + 1);
      uses_.pop_back();
    }
    if (may_be_pair && found_.has_value() == matched_before) {
      // With a z that can be left out, or is given next, it is a pair.
      const bool is_triple =
          parameters_[at].starts_triple && !comma_follows && !parameters_[at + 2].optional();
      uses_.push_back({at, is_triple ? 3 : 2});
      place_next(used | Set{is_triple ? 7U : 3U} << at, at + uses_.back().count);
      uses_.pop_back();
    }
  }

  void place_rest(Set used) {
    const std::size_t placed = uses_.size();
    const auto repeats = [&](const ArgumentShape& argument) {
      return argument.lead == "," && fits(argument, parameters_.back());
    };
    if (!std::all_of(arguments_.begin() + std::ssize(uses_), arguments_.end(), repeats)) return;
    uses_.resize(arguments_.size(), uses_.back());
    finish(used);
    uses_.resize(placed);
  }

  void finish(Set used) {
    for (int at = 0; at < std::ssize(parameters_); ++at) {
      if (!holds(used, at) && !parameters_[at].optional()) return;
    }
    if (found_) {
      found_->ambiguous = true;
    } else {
      found_ = Reading{uses_};
    }
  }

  const Header& header_;
  const std::vector<Parameter>& parameters_;
  const std::vector<ArgumentShape>& arguments_;
  std::vector<Reading::Use> uses_;
  std::optional<Reading> found_;
};

}  // namespace

std::optional<Reading> match(const Header& header, const std::vector<ArgumentShape>& arguments) {
  if (arguments.size() > header.parameters.size() && !header.variadic) return std::nullopt;
  return Matcher(header, arguments).run();
}

}  // namespace appl::lang
