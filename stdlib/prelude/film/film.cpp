// The film's settings, printing, and the commands of movie time.
#include <cmath>

#include "runtime/vm/print.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// All of a film's frames have one size and rate.
void check_unstarted(const Call& call, bool changes) {
  if (changes && call.machine.agenda.frames_made() > 0) {
    vm::fail(fmt::format("{} cannot change once the film has frames", call.word),
             "say it before the first frame, or start with --size or --fps");
  }
}

int canvas_side(const Call& call, std::size_t index) {
  const double side = std::round(call.finite(index));
  if (side < 1 || side > max_canvas_side)
    vm::fail_kind(call[index], call.word, fmt::format("sides of 1 to {} pixels", max_canvas_side));
  return static_cast<int>(side);
}

void add_settings(Library& library) {
  library.command("CANVAS width,height", [](const Call& call) {
    const CanvasSize size{canvas_side(call, 0), canvas_side(call, 1)};
    check_unstarted(call, size != call.machine.film.own_size);
    call.machine.film.own_size = size;
  });
  library.command("FRAMERATE rate", [](const Call& call) {
    const double rate = call.finite(0);
    if (rate < min_frame_rate || rate > max_frame_rate) {
      vm::fail_kind(call[0], call.word,
                    fmt::format("{} to {} frames a second", min_frame_rate, max_frame_rate));
    }
    check_unstarted(call, rate != call.machine.film.own_rate);
    const double before = call.machine.film.rate();
    call.machine.film.own_rate = rate;
    if (call.machine.film.rate_used && call.machine.film.rate() != before) {
      call.machine.warn("times like 2s above this line were counted at the old rate",
                        "move FRAMERATE to the top of the script");
    }
  });
  library.command("BACKGROUND colour", [](const Call& call) {
    call.machine.film.background = vm::to_colour(call[0], call.word);
  });
  library.command("SEED seed", [](const Call& call) {
    call.machine.film.seed(
        static_cast<std::uint64_t>(std::llround(std::fmod(call.finite(0), 0x1p62))));
  });
  library.command("SETCLOCKRATE milliseconds", [](const Call& call) {
    call.machine.film.clock_period = extent(call, 0) / 1000;
  });
}

void add_time(Library& library) {
  const auto movie_time = [](const Call& call) {
    call.machine.agenda.note_time_read();
    return static_cast<double>(call.machine.agenda.movie_time());
  };
  library.function("MOVIETIME", movie_time).gives(Kind::Number);
  library
      .function("SECONDS",
                [movie_time](const Call& call) {
                  return (movie_time(call) - 1) / call.machine.film.rate();
                })
      .gives(Kind::Number);
  library.function("SELF", [](const Call& call) -> Value { return &call.machine.agenda.current(); })
      .gives(Kind::Scalar);
  library.state("job DONE", [](const Call& call) {
    if (!call[0].to<vm::Strand>())
      vm::fail_kind(call[0], "ISDONE", "a strand", "keep a handle with job = SCHEDULE …");
    return call[0].as<vm::Strand>().is_done();
  });

  library.command("PAUSE for frames",
                  [](const Call& call) { call.machine.agenda.pause(call.number(0)); });
  library.command("WAIT", [](const Call& call) { call.machine.agenda.park(); });
  library.command("HALT after frames = 0", [](const Call& call) {
    call.machine.agenda.halt_after(call.given(0) ? call.number(0) : 0);
  });
  library.command("HALTONERROR",
                  [](const Call& call) { call.machine.agenda.halts_on_error = true; });
  for (const std::string word : {"GO", "CONTINUE"}) {
    library.command(word + " for frames = NONE", [reset = word == "GO"](const Call& call) {
      call.machine.agenda.go(reset, call.given(0) ? std::optional(call.number(0)) : std::nullopt);
    });
  }
}

void print(const Call& call) {
  std::string line;
  for (const Value& value : call.values)
    line += (&value == call.values.data() ? "" : " ") + vm::to_string(value);
  call.machine.host.print(line);
}

}  // namespace

void install_film(Library& library) {
  add_settings(library);
  add_time(library);
  library.command("PRINT $value = ''", print).variadic();
  library.function("LASTERROR", [](const Call& call) { return call.machine.last_error; })
      .gives(Kind::Scalar);
}

}  // namespace appl::stdlib
