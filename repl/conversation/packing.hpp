#pragma once

#include "conversation/session.hpp"
#include "packer.hpp"

/// A session's parts as bytes, for this machine alone.
namespace appl::cli {

// clang-format off
void each_field(auto& take, Journal::Feed& it) { take(it.event, it.now); }
void each_field(auto& /*take*/, Journal::Deed& /*it*/) {}  // A conversation has none.
void each_field(auto& take, Journal::Act& it) { take(it.step, it.what); }
void each_field(auto& take, Journal::Read& it) { take(it.content, it.failure); }
void each_field(auto& take, Journal::Mark& it) { take(it.steps, it.polls, it.acts, it.reads); }
void each_field(auto& take, Console::Entry& it) { take(it.is_expression, it.definitions, it.word); }
void each_field(auto& take, Console::Answer& it) { take(it.begin, it.end, it.text); }
void each_field(auto& take, Turn& it) { take(it.mark, it.said); }
void each_field(auto& take, Said& it) {
  take(it.text, it.entry, it.resumes, it.tick, it.first_act, it.first_read, it.had_strands,
       it.frames, it.ending, it.asked_devices, it.answers);
}
// clang-format on

}  // namespace appl::cli
