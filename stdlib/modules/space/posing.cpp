// A model's animations.
#include <fmt/ranges.h>

#include "runtime/picture/depth.hpp"
#include "stdlib/modules/space/model.hpp"
#include "stdlib/modules/space/skin.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using Subject = ModelFile::Channel::Subject;
using Easing = ModelFile::Channel::Manner;

Orientation turn_in(std::span<const double> parts) {
  return normalised({parts[3], {parts[0], parts[1], parts[2]}});
}

/// A file's times are in single precision, and may be out by this much.
double slack_at(double seconds) { return std::max(1e-6, 2e-7 * seconds); }

std::vector<double> value_at(const ModelFile::Channel& channel, double seconds) {
  const std::size_t width = channel.rest.size();
  const std::size_t rows = channel.manner == Easing::Cubic ? 3 : 1;
  const auto row = [&](std::size_t key, std::size_t which) {
    return std::span(channel.values).subspan((key * rows + which) * width, width);
  };
  // A held key must not come a frame late.
  const auto next = static_cast<std::size_t>(
      std::ranges::upper_bound(channel.seconds, seconds + slack_at(seconds)) -
      channel.seconds.begin());
  const std::span<const double> from = row(std::max<std::size_t>(next, 1) - 1, rows / 2);
  std::vector<double> value(from.begin(), from.end());
  if (next == 0 || next == channel.seconds.size() || channel.manner == Easing::Step) return value;
  const std::span<const double> to = row(next, rows / 2);
  const double span = channel.seconds[next] - channel.seconds[next - 1];
  const double t = std::max((seconds - channel.seconds[next - 1]) / span, 0.0);
  if (channel.manner == Easing::Linear && channel.subject == Subject::Turn) {
    const auto [w, v] = part_way(turn_in(from), turn_in(to), t);
    return {v.x, v.y, v.z, w};
  }
  for (std::size_t at = 0; at < width; ++at) {
    if (channel.manner == Easing::Linear) {
      value[at] = std::lerp(from[at], to[at], t);
    } else {
      value[at] = std::lerp(from[at], to[at], t * t * (3 - 2 * t)) +
                  span * t * (1 - t) * ((1 - t) * row(next - 1, 2)[at] - t * row(next, 0)[at]);
    }
  }
  return value;
}

/// Of the part itself, and not of the parts in it.
std::vector<Picture*> skins_of(Picture& part) {
  if (part.to<Skin>()) return {&part};
  std::vector<Picture*> skins;
  for (const Value member : part.members().items) {
    const auto* skin = member.as<Picture>().to<Skin>();
    if (skin && !skin->weights.empty()) skins.push_back(&member.as<Picture>());
  }
  return skins;
}

void set_weights(Picture& part, std::span<const double> weights) {
  for (Picture* each : skins_of(part)) {
    std::vector<double> own = each->to<Skin>()->weights;
    std::copy_n(weights.begin(), std::min(weights.size(), own.size()), own.begin());
    if (own != each->to<Skin>()->weights) each->change<Skin>().weights = std::move(own);
  }
}

void apply_channel(Picture& part, Subject subject, std::span<const double> value) {
  if (subject == Subject::Weights) return set_weights(part, value);
  if (subject == Subject::Turn) return vm::set_orientation(part, turn_in(value));
  vm::Stance stance = vm::settings(part.stance());
  if (subject == Subject::Place) {
    part.place().at = {value[0], value[1]};
    stance.z = value[2];
  } else {
    part.place().matrix = {.xx = value[0], .yy = value[1]};
    stance.scale_z = value[2];
  }
  part.set_stance(stance);
}

double seconds_of(const Model& model) {
  double last = 0;
  if (model.animations->empty()) return last;
  for (const ModelFile::Channel& channel : (*model.animations)[model.current].channels)
    last = std::max(last, channel.seconds.back());
  return last;
}

/// It goes round and round, but rests on the end of the first time.
void pose_model(const Call& call, double playhead) {
  auto& model = changed_content<Model>(call);
  if (model.animations->empty()) vm::fail("this model has no animation");
  model.playhead = playhead;
  const double period = seconds_of(model);
  double seconds = playhead / call.machine.film.rate();
  if (period > 0 && (seconds < 0 || seconds > period + slack_at(period)))
    seconds -= period * std::floor(seconds / period);
  for (const ModelFile::Channel& channel : (*model.animations)[model.current].channels)
    apply_channel(*model.parts[channel.part], channel.subject, value_at(channel, seconds));
}

void choose_animation(const Call& call) {
  auto& model = changed_content<Model>(call);
  const std::vector<ModelFile::Animation>& all = *model.animations;
  const auto found = std::ranges::find(all, call.text(1), &ModelFile::Animation::name);
  if (found == all.end()) {
    std::vector<std::string> names;
    for (const ModelFile::Animation& each : all) names.push_back(each.name);
    vm::fail(fmt::format("this model has no animation '{}'", call.text(1)),
             all.empty() ? "" : fmt::format("it has '{}'", fmt::join(names, "', '")));
  }
  for (const ModelFile::Channel& channel : all[model.current].channels)
    apply_channel(*model.parts[channel.part], channel.subject, channel.rest);
  model.current = found - all.begin();
  pose_model(call, 0);
}

const std::vector<double>& weights_of(const Call& call) {
  const std::vector<Picture*> skins = skins_of(call.picture(0));
  if (skins.empty() || skins[0]->to<Skin>()->weights.empty())
    vm::fail("this is not a part of a model that has morph targets");
  return skins[0]->to<Skin>()->weights;
}

void change_weights(const Call& call) {
  std::vector<double> weights;
  for (const Value weight : call.list(1).items) weights.push_back(vm::to_finite(weight, call.word));
  if (weights.size() != weights_of(call).size())
    vm::fail_kind(call[1], call.word, fmt::format("{} numbers", weights_of(call).size()));
  set_weights(call.picture(0), weights);
}

void record_channel(vm::Record& record, const std::string& key, std::size_t parts,
                    ModelFile::Channel& channel) {
  std::vector<double> what{static_cast<double>(channel.part), static_cast<double>(channel.subject),
                           static_cast<double>(channel.manner)};
  record.numbers(key.c_str(), what, 3);
  record.numbers((key + " seconds").c_str(), channel.seconds);
  record.numbers((key + " values").c_str(), channel.values);
  record.numbers((key + " rest").c_str(), channel.rest);
  const bool is_known = what.size() == 3 && std::ranges::min(what) >= 0 &&
                        what[0] < static_cast<double>(parts) && what[1] <= 3 && what[2] <= 2;
  if (is_known)
    channel = {static_cast<std::size_t>(what[0]),
               static_cast<Subject>(what[1]),
               static_cast<Easing>(what[2]),
               channel.seconds,
               channel.values,
               channel.rest};
  if (!is_known || !channel.is_whole())
    record.refuse(key.c_str(), "a whole channel of an animation");
}

/// Calls `visit(key, item)` for each of as many items as are recorded, making room for each as it
/// is read.
template <typename Items, typename Visit>
void record_each(vm::Record& record, const std::string& key, Items& items, Visit visit) {
  auto count = static_cast<double>(items.size());
  record.number(key.c_str(), count, 0);
  if (count > 1e6) record.refuse(key.c_str(), "at most a million");
  for (std::size_t at = 0; static_cast<double>(at) < count; ++at) {
    if (at == items.size()) items.emplace_back();
    visit(fmt::format("{} {}", key, at + 1), items[at]);
  }
}

}  // namespace

const vm::ContentKind& Model::description() {
  static const vm::ContentKind kind{.name = "model",
                                    .type = vm::BuiltInType::Group,
                                    .make = vm::make_content<Model>,
                                    .own_types = "MODEL"};
  return kind;
}

std::size_t Model::bytes() const {
  std::size_t numbers = 0;
  for (const ModelFile::Animation& animation : *animations) {
    for (const ModelFile::Channel& channel : animation.channels)
      numbers += channel.seconds.size() + channel.values.size();
  }
  return sizeof(*this) + parts.size() * sizeof(void*) +
         numbers * sizeof(double) / animations.use_count();
}

void Model::record(vm::Record& record) {
  record_each(record, "part", parts,
              [&](const std::string& key, Picture*& part) { record.picture(key.c_str(), part); });
  std::vector<ModelFile::Animation> all = *animations;
  record_each(record, "animation", all,
              [&](const std::string& key, ModelFile::Animation& animation) {
                record.text(key.c_str(), animation.name);
                record_each(record, key + " channel", animation.channels,
                            [&](const std::string& own, ModelFile::Channel& channel) {
                              record_channel(record, own, parts.size(), channel);
                            });
              });
  auto number = static_cast<double>(current);
  record.number("current", number, 0);
  record.number("playhead", playhead);
  if (number >= static_cast<double>(std::max<std::size_t>(all.size(), 1)))
    record.refuse("current", "the number of an animation");
  current = static_cast<std::size_t>(number);
  if (record.is_reading())
    animations = std::make_shared<const std::vector<ModelFile::Animation>>(std::move(all));
}

void install_posing(Library& library) {
  library.kind(Model::description());
  library.kind(Skin::description());
  library
      .attribute("ANIMATIONS of MODEL.0",
                 [](const Call& call) {
                   return aggregate_of(call.machine.heap, *content_of<Model>(call).animations,
                                       [&](const ModelFile::Animation& each) {
                                         return text_value(call, each.name);
                                       });
                 })
      .gives(Kind::Aggregate)
      .help("The names of a model's animations.");
  library
      .attribute("ANIMATION of MODEL.0",
                 [](const Call& call) {
                   const auto& model = content_of<Model>(call);
                   return model.animations->empty()
                              ? Value()
                              : text_value(call, (*model.animations)[model.current].name);
                 })
      .writes(vm::Outline | vm::Tilt)
      .set_by(choose_animation)
      .help(
          "The name of the one that a model's PLAYHEAD is in, which is its first at first. Setting "
          "it\nposes the model at the start of that.");
  library
      .attribute("PLAYHEAD of MODEL.0",
                 [](const Call& call) -> Value { return content_of<Model>(call).playhead; })
      .gives(Kind::Number)
      .writes(vm::Outline | vm::Tilt)
      .set_by([](const Call& call) { pose_model(call, call.finite(1)); })
      .help(
          "How far a model is into its ANIMATION, in frames. Setting it poses the model. Past the "
          "end\nit goes round again.");
  library
      .function("_LASTING(P.0)",
                [](const Call& call) -> Value {
                  const double seconds = seconds_of(content_of<Model>(call));
                  const double rate = call.machine.film.rate();
                  const double whole = std::round(seconds * rate);
                  return std::abs(whole / rate - seconds) < slack_at(seconds) ? whole
                                                                              : seconds * rate;
                })
      .gives(Kind::Number);
  library
      .attribute("WEIGHTS of P.0",
                 [](const Call& call) { return aggregate_of(call.machine.heap, weights_of(call)); })
      .gives(Kind::Aggregate)
      .writes(vm::Outline)
      .set_by(change_weights)
      .help("How much of each of its morph targets a part of a model shows.");
}

}  // namespace appl::stdlib
