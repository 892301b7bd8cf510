#include "runtime/vm/dispatch.hpp"

#include "lang/bind/advice.hpp"
#include "runtime/values/error.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

using lang::Kind;
using lang::no_id;
using lang::Passing;
using How = Target::Transfer::How;

How how_to_pass(const lang::ArgumentShape& argument, const lang::Parameter& parameter) {
  if (argument.passing == Passing::Attribute && parameter.passing != Passing::Attribute) {
    return parameter.passing == Passing::Place ? How::PlaceOfAttribute : How::ReadAttribute;
  }
  const bool takes_place = parameter.passing == Passing::Place || parameter.creates;
  return argument.passing == Passing::Place && !takes_place ? How::ReadPlace : How::Copy;
}

Target plan(const Site& site, const lang::Header& header, const lang::Reading& reading) {
  Target target;
  std::vector<int> starts;
  for (const lang::Parameter& parameter : header.parameters) {
    starts.push_back(target.registers);
    target.registers += registers_for(parameter.passing);
  }
  int from = 0;
  for (std::size_t at = 0; at < reading.uses.size(); ++at) {
    const lang::ArgumentShape& argument = site.shape.arguments[at];
    const auto [index, count] = reading.uses[at];
    const lang::Parameter& parameter = header.parameters[index];
    const int to = header.variadic ? from : starts[index];
    if (count > 1) ++target.looseness;
    if (argument.lead.empty() && !parameter.lead.empty()) ++target.looseness;
    if (parameter.passing == Passing::Attribute) {
      target.transfers.push_back({How::Copy, from, to, &parameter, true});
      target.transfers.push_back({How::Copy, from + 1, to + 1, &parameter});
    } else {
      const std::array ways{how_to_pass(argument, parameter), How::Pair, How::Triple};
      target.transfers.push_back({ways[count - 1], from, to, &parameter});
    }
    from += registers_for(argument.passing);
  }
  if (header.variadic) target.registers = site.registers;
  target.in_order = target.registers >= site.registers &&
                    std::ranges::all_of(target.transfers, [](const auto& transfer) {
                      return transfer.how == How::Copy && transfer.from == transfer.to;
                    });
  target.direct = target.in_order && target.registers == site.registers;
  return target;
}

/// Whether the value decides if the definition applies. A place's kind was settled by the text.
bool is_tested(const Target::Transfer& transfer, Value value) {
  return transfer.how == How::Pair || transfer.how == How::Triple ||
         (transfer.how == How::Copy && !value.to<Place>());
}

void find_only_code(Site& site) {
  site.only_code = nullptr;
  site.only_shortcut = nullptr;
  if (site.targets.size() != 1 || !site.targets[0].direct || site.reads_attribute ||
      site.deciding_count > Site::max_keys)
    return;
  const std::span deciding = std::span(site.deciding).first(site.deciding_count);
  for (const Target::Transfer& transfer : site.targets[0].transfers) {
    if (transfer.attribute || transfer.parameter->type != no_id) return;
    if (const auto found = std::ranges::find(deciding, transfer.from); found != deciding.end())
      site.wanted[found - deciding.begin()] = transfer.parameter->kind;
  }
  site.only_code = site.targets[0].body->code;
}

}  // namespace

Body& Dispatcher::body(lang::DefinitionId id) {
  if (id >= std::ssize(bodies_)) bodies_.resize(id + 1);
  return bodies_[id];
}

void Dispatcher::activate(lang::DefinitionId id) {
  body(id).order = ++version_;
  body(id).word = lang::spelling_of(vocabulary_.definition(id).header.word);
}

lang::DefinitionId Dispatcher::successor(lang::DefinitionId id) const {
  const lang::Definition& old = vocabulary_.definition(id);
  lang::DefinitionId newest = id;
  for (const lang::DefinitionId other : vocabulary_.family(old.family).members) {
    const lang::Definition& rival = vocabulary_.definition(other);
    if (order_of(other) > order_of(newest) &&
        (rival.unit == old.unit || vocabulary_.tier(rival) > 1) &&
        lang::same_form(old.header, rival.header))
      newest = other;
  }
  return newest == id ? no_id : newest;
}

void Dispatcher::mark(Heap& heap) const {
  for (const Body& each : bodies_) heap.mark(each.fallback);
}

Site Dispatcher::make_site(lang::CallShape shape) const {
  Site site{.shape = std::move(shape)};
  for (const lang::ArgumentShape& argument : site.shape.arguments)
    site.registers += registers_for(argument.passing);
  site.reads_attribute =
      vocabulary_.family(site.shape.family).role == lang::Role::Attribute && site.registers > 0;
  return site;
}

void Dispatcher::match_targets(Site& site) {
  site.version = version_;
  site.targets.clear();
  for (const lang::DefinitionId id : vocabulary_.family(site.shape.family).members) {
    const lang::Definition& definition = vocabulary_.definition(id);
    if (body(id).order == 0 || !vocabulary_.reaches(site.shape.view, definition)) continue;
    if (const auto reading = lang::match(definition.header, site.shape.arguments)) {
      Target& target = site.targets.emplace_back(plan(site, definition.header, *reading));
      target.id = id;
      target.body = &body(id);
    }
  }

  site.takes_triples = std::ranges::any_of(site.targets, [](const Target& target) {
    return std::ranges::count(target.transfers, How::Triple, &Target::Transfer::how) > 0;
  });
  site.deciding_count = 0;
  site.last = {};
  site.direct_body = nullptr;
  site.plain_for = nullptr;
  site.earlier.clear();
  int from = 0;
  for (const lang::ArgumentShape& argument : site.shape.arguments) {
    const int next = from + registers_for(argument.passing);
    for (; from < next; ++from) {
      const auto decides = [&](const Target& target) {
        // A lone native checks its own arguments.
        const bool checked = site.targets.size() > 1 || target.body->code != nullptr;
        return std::ranges::any_of(target.transfers, [&](const Target::Transfer& transfer) {
          if (transfer.from != from) return false;
          if (transfer.attribute) return argument.attribute == no_id;
          const lang::Parameter& parameter = *transfer.parameter;
          return parameter.type != no_id ||
                 (parameter.kind == Kind::Picture && site.targets.size() > 1) ||
                 (checked && !always_fits(argument.kind, parameter.kind));
        });
      };
      if (std::ranges::none_of(site.targets, decides)) continue;
      if (site.deciding_count < Site::max_keys) site.deciding[site.deciding_count] = from;
      ++site.deciding_count;
    }
  }
  find_only_code(site);
}

std::optional<Dispatcher::Rank> Dispatcher::rank(const Site& site, const Target& target,
                                                 const Value* arguments) const {
  int specificity = 0;
  int named_attributes = 0;

  for (const Target::Transfer& transfer : target.transfers) {
    const Value value = arguments[transfer.from];
    const lang::Parameter& parameter = *transfer.parameter;
    if (!is_tested(transfer, value)) continue;
    if (transfer.how == How::Pair) {
      if (!value.is_list() && !value.to<Place>() && !value.to<Reference>()) return std::nullopt;
      if (site.takes_triples && is_triple(value)) return std::nullopt;
    } else if (transfer.how == How::Triple) {
      const bool is_unknown = value.to<Place>() || value.to<Reference>();
      if (!value.is_picture() && !is_triple(value) && !(is_unknown && site.targets.size() == 1))
        return std::nullopt;
    } else if (transfer.attribute) {
      if (parameter.attribute_family == no_id) continue;
      if (!value.to<Reference>() || value.as<Reference>().family != parameter.attribute_family)
        return std::nullopt;
      if (vocabulary_.tier(vocabulary_.definition(target.id)) == 1 &&
          is_scripts_own(value.as<Reference>(), arguments[transfer.from + 1]))
        return std::nullopt;
      ++named_attributes;
    } else if (parameter.type != no_id &&
               !(transfer.to == 0 && vocabulary_.definition(target.id).header.constructor)) {
      const Lineage* match =
          value.is_picture() ? value.as<Picture>().lineage->find(parameter.type) : nullptr;
      if (!match) return std::nullopt;
      specificity += match->depth;
    } else if (!is_of_kind(value, parameter.kind)) {
      return std::nullopt;
    }
  }
  return Rank{vocabulary_.tier(vocabulary_.definition(target.id)), specificity, named_attributes,
              -target.looseness, static_cast<int>(target.body->order)};
}

/// Whether a script's NEWATTRIBUTE hides a module's attribute, and so that module's REPLACE of it.
bool Dispatcher::is_scripts_own(const Reference& attribute, Value subject) const {
  return std::ranges::any_of(
      vocabulary_.family(attribute.family).members, [&](lang::DefinitionId id) {
        const lang::Definition& own = vocabulary_.definition(id);
        if (!own.stored || vocabulary_.tier(own) < 2 || order_of(id) == 0 ||
            !vocabulary_.reaches(attribute.view, own))
          return false;
        const lang::TypeId type = own.header.parameters[0].type;
        return type == no_id || (subject.is_picture() && subject.as<Picture>().lineage->find(type));
      });
}

/// Whether this is a built-in attribute or operation, and is being given a point.
bool Dispatcher::guards_point(const Target& target, const Value* arguments) const {
  if (!vocabulary_.definition(target.id).keeps_points || target.transfers.empty()) return false;
  const Target::Transfer& first = target.transfers[0];
  Value subject = arguments[first.from];
  if (first.attribute || first.how == How::PlaceOfAttribute) {
    const Reference* attribute = subject.to<Reference>();
    if (!attribute || !vocabulary_.definition(vocabulary_.first_of(attribute->family)).keeps_points)
      return false;
    subject = arguments[first.from + 1];
  }
  return subject.is_picture() && subject.as<Picture>().is_point();
}

std::vector<const Target*> Dispatcher::ranked(const Site& site, const Value* arguments) const {
  std::vector<std::pair<Rank, const Target*>> applicable;
  bool point_guarded = false;
  for (const Target& target : site.targets) {
    if (const std::optional<Rank> found = rank(site, target, arguments)) {
      applicable.emplace_back(*found, &target);
      point_guarded = point_guarded || guards_point(target, arguments);
    }
  }
  for (auto& [found, target] : applicable) {
    auto& [tier, specificity, named_attributes, closeness, order] = found;
    if (point_guarded && tier > 0 && specificity == 0 &&
        !vocabulary_.definition(target->id).keeps_points)
      tier = -1;
  }
  std::ranges::sort(applicable, std::greater());
  std::vector<const Target*> targets;
  for (const auto& [found, target] : applicable) targets.push_back(target);
  const auto own = std::ranges::find(targets, site.shape.inherits, &Target::id);
  if (own != targets.end()) targets.erase(targets.begin(), own + 1);
  return targets;
}

const Target& Dispatcher::choose_afresh(Site& site, const Value* arguments) {
  if (site.version != version_) match_targets(site);
  site.direct_body = nullptr;
  site.plain_for = nullptr;
  site.last = {};
  Site::Choice choice;
  for (std::size_t at = 0; at < std::min(site.deciding_count, Site::max_keys); ++at)
    choice.keys[at] = key_of(arguments[site.deciding[at]]);
  if (const auto known = std::ranges::find(site.earlier, choice.keys, &Site::Choice::keys);
      known != site.earlier.end()) {
    choice = *known;
  } else {
    constexpr std::size_t most_choices = 16;
    const std::vector<const Target*> targets = ranked(site, arguments);
    if (targets.empty()) fail_to_match(site, arguments);
    choice.target = targets[0];
    if (site.deciding_count > Site::max_keys) return *choice.target;
    if (site.earlier.size() < most_choices) site.earlier.push_back(choice);
  }
  site.last = choice;
  if (!choice.target->in_order) return *choice.target;
  site.left_out = choice.target->registers - site.registers;
  const Body* body = site.direct_body = choice.target->body;
  if (site.deciding_count == 0 && site.left_out == 0) site.only_shortcut = body->shortcut;
  if (site.reads_attribute && site.left_out == 0 && arguments->is_picture() &&
      (body->slot >= 0 || body->field) && (body->reads & Origins) == 0)
    site.plain_for = arguments->as<Picture>().lineage;
  return *choice.target;
}

const Target* Dispatcher::choose_settable(Site& site, const Value* arguments) {
  if (const Target& best = choose(site, arguments); best.body->setter) return &best;
  for (const Target* target : ranked(site, arguments)) {
    if (target->body->setter) return target;
  }
  return nullptr;
}

const Body* Dispatcher::best_body(Site& site, const Value* arguments) {
  if (site.version != version_) match_targets(site);
  for (const Target& target : site.targets) {
    if (rank(site, target, arguments)) return choose(site, arguments).body;
  }
  return nullptr;
}

bool Dispatcher::is_all_native(Site& site, Value picture) {
  if (site.version != version_) match_targets(site);
  return std::ranges::none_of(site.targets, [&](const Target& target) {
    const lang::TypeId type = target.transfers[0].parameter->type;
    return target.body->code && (type == no_id || picture.as<Picture>().lineage->find(type));
  });
}

void Dispatcher::fail_to_match(const Site& site, const Value* arguments) const {
  const lang::Family& family = vocabulary_.family(site.shape.family);
  const std::string_view word = lang::spelling_of(family.word);
  std::vector<const lang::Header*> headers;
  for (const lang::DefinitionId id : family.members) {
    const lang::Definition& definition = vocabulary_.definition(id);
    if (!vocabulary_.reaches(site.shape.view, definition) || id == site.shape.inherits) continue;
    if ((id >= std::ssize(bodies_) || bodies_[id].order == 0) && site.targets.empty()) {
      fail(fmt::format("{} is not defined until line {}", word,
                       lang::position_of(definition.header.span).line),
           "move the definition above the command that needs it");
    }
    headers.push_back(&definition.header);
  }
  std::string given;
  for (const Value& value : std::span(arguments, site.registers)) {
    const bool is_being_made = &value == arguments && value.is_none() && word.starts_with("NEW");
    if (!value.to<Place>() && !is_being_made)
      given += (given.empty() ? "" : ", ") + describe(value);
  }
  fail(fmt::format("no form of {} takes {}", word, given.empty() ? "these arguments" : given),
       headers.empty() ? "" : lang::list_headers(headers));
}

}  // namespace appl::vm
