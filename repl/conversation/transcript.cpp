#include "conversation/transcript.hpp"

#include <algorithm>
#include <span>

#include "conversation/wording.hpp"
#include "late_changes.hpp"
#include "quiet_host.hpp"
#include "stopwatch.hpp"

namespace appl::cli {
namespace {

using Status = Engine::Status;

std::uint64_t fingerprint_of(const Frame* frame) { return frame ? fingerprint(*frame) : 0; }

class Search {
public:
  Search(Take& take, const Wording& wording, const std::string& path,
         const std::function<bool()>& give_up)
      : journal_(*take.journal),
        wording_(wording),
        path_(path),
        give_up_(give_up),
        tidy_(wording.choices(), false) {
    Take replay(take.journal, take.world(), Take::Role::Replay);
    std::shared_ptr<const Frame> last;
    while (!replay.has_caught_up()) {
      check_wanted();
      if (replay.step() != Status::FrameReady) continue;
      last = replay.engine.frame();
      film_.push_back(fingerprint_of(last.get()));
    }
    const std::shared_ptr<const Frame> screen = take.engine.frame();
    if (film_.empty()) film_.push_back(fingerprint_of(screen.get()));
    ends_unseen = last && screen && has_changed_since(*last, *screen);
  }

  bool ends_unseen = false;

  Transcript run() {
    const std::string tidiest = wording_.script(std::vector(tidy_.size(), true));
    if (makes_the_film(tidiest)) return {tidiest};
    if (!makes_the_film(best_ = wording_.script(tidy_))) return nearest();
    tidy_up(0, std::ssize(tidy_));
    return {best_};
  }

private:
  void check_wanted() const {
    if (give_up_()) throw Failure("TRANSCRIPT was interrupted, and wrote nothing");
  }

  /// Where no script makes the film, one that at least finds its files.
  Transcript nearest() {
    std::vector tidy(tidy_.size(), true);
    tidy[wording_.folder_choice()] = false;
    Transcript transcript{wording_.script(tidy)};
    transcript.same_film = makes_the_film(transcript.text);
    transcript.mistake = mistake_;
    return transcript;
  }

  /// Few statements need their faithful form, so halving finds them in few runs.
  void tidy_up(std::ptrdiff_t begin, std::ptrdiff_t end) {
    constexpr double patience = 10;
    std::vector<bool> trial = tidy_;
    std::fill(trial.begin() + begin, trial.begin() + end, true);
    const std::string script = wording_.script(trial);
    if (script != best_ && stopwatch_.seconds() > patience) return;
    if (script == best_ || makes_the_film(script)) {
      tidy_ = std::move(trial);
      best_ = script;
    } else if (end - begin > 1) {
      tidy_up(begin, (begin + end) / 2);
      tidy_up((begin + end) / 2, end);
    }
  }

  bool makes_the_film(const std::string& script) {
    // One that works much longer than the conversation did is in a loop that Ctrl-C broke there.
    std::int64_t allowance = 2 * (journal_.end.steps + journal_.end.polls) + 1000;
    QuietHost host(Grants::everything(), [&] { return --allowance < 0 || give_up_(); });
    for (const auto& [name, data] : wording_.data()) host.write_data(name, path_, data);
    Engine engine(host, {.parameters = journal_.options.parameters});
    Status status = engine.prepare({path_, script}) ? Status::OutOfFuel : Status::Error;
    std::size_t matched = 0;
    mistake_.clear();
    while ((status == Status::OutOfFuel || status == Status::FrameReady) && --allowance > 0) {
      check_wanted();
      status = engine.step(Take::fuel_per_step);
      if (status != Status::FrameReady && (status != Status::Done || matched > 0)) continue;
      if (matched == film_.size() || fingerprint_of(engine.frame().get()) != film_[matched++])
        return false;
    }
    if (status == Status::Error && allowance > 0) mistake_ = engine.take_messages();
    return status == Status::Done && matched == film_.size();
  }

  const Journal& journal_;
  const Wording& wording_;
  const std::string& path_;
  const std::function<bool()>& give_up_;
  std::vector<std::uint64_t> film_;
  std::vector<bool> tidy_;
  std::string best_;
  std::string mistake_;  ///< That stopped the last script to be tried.
  Stopwatch stopwatch_;
};

}  // namespace

Transcript transcribe(Take& take, const std::vector<Said>& said, const std::string& path,
                      const std::function<bool()>& give_up) {
  const Wording wording(take, said, path);
  Search search(take, wording, path, give_up);
  Transcript transcript = search.run();
  transcript.ends_unseen = search.ends_unseen;
  transcript.data = wording.data();
  return transcript;
}

}  // namespace appl::cli
