#include "errands.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <appl/engine.hpp>
#include <appl/export.hpp>
#include <appl/standard_host.hpp>
#include <utility>

namespace appl::cli {
namespace {

using Stage = ErrandState::Stage;

class OrderHost : public StandardHost {
public:
  OrderHost(const FilmOrder& order, std::stop_token stop)
      : StandardHost({.ffmpeg = true}), order_(order), stop_(std::move(stop)) {}
  std::string read_data(const std::string& /*name*/, const std::string& /*script*/) override {
    return joined(order_.data);
  }
  void warn(const std::string& /*message*/) override {}
  bool interrupted() override { return stop_.stop_requested(); }

private:
  const FilmOrder& order_;
  std::stop_token stop_;
};

/// Gives what the format could not hold.
std::string make_film(const std::string& path, const FilmOrder& order, const std::stop_token& stop,
                      const std::function<void(double)>& tell_share) {
  // Whoever is drawing comes first. Linux keeps this for each thread, and for all that it starts.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
  std::mutex mutex;
  std::string losses;
  const auto note = [&](const std::string& loss) {
    const std::lock_guard lock(mutex);
    losses += (losses.empty() ? "" : "; ") + loss;
  };
  FilmWriter writer({.path = path,
                     .format = format_for(path),
                     .threads = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)),
                     .warn = note,
                     .cancelled = [&] { return stop.stop_requested(); }});
  OrderHost host(order, stop);
  Engine engine(host, {.size = order.size});
  const auto check = [&](bool is_well) {
    if (stop.stop_requested()) throw Failure("it was cancelled");
    if (is_well) return;
    const std::string messages = engine.take_messages();
    throw Failure(messages.substr(0, messages.find('\n')));
  };
  check(static_cast<bool>(engine.prepare({"<export>", order.script})));
  constexpr std::int64_t fuel = 100'000;
  for (Engine::Status status{}; (status = engine.step(fuel)) != Engine::Status::Done;) {
    check(status != Engine::Status::Error);
    if (status != Engine::Status::FrameReady) continue;
    const std::shared_ptr<const Frame> frame = engine.frame();
    check(frame != nullptr);
    writer.add(frame);
    tell_share(std::min(static_cast<double>(frame->number) / order.frames, 1.0));
  }
  writer.finish(FilmWriter::Ending::OfFilm);
  return losses;
}

ErrandState outcome_of(const std::function<std::string()>& work) {
  try {
    return {Stage::Done, 1, work()};
  } catch (const std::exception& failure) {
    return {Stage::Failed, 1, failure.what()};
  }
}

}  // namespace

Errands::Errand& Errands::fresh(const std::string& path) {
  errands_.erase(path);
  return errands_[path];
}

void Errands::write(const std::string& path, Pieces content) {
  const std::lock_guard lock(mutex_);
  if (const auto known = errands_.find(path);
      known != errands_.end() && known->second.state.stage == Stage::Running) {
    if (!known->second.is_write) throw Failure(path + " is being exported");
    known->second.next = std::move(content);
    return;
  }
  Errand& errand = fresh(path);
  errand.is_write = true;
  errand.next = std::move(content);
  errand.worker = std::jthread([this, path, &errand] { keep_writing(path, errand); });
}

void Errands::keep_writing(const std::string& path, Errand& errand) {
  ErrandState outcome;
  std::unique_lock lock(mutex_);
  while (!errand.next.empty()) {
    const Pieces content = std::exchange(errand.next, {});
    lock.unlock();
    outcome = outcome_of([&] {
      write_file(path, joined(content));
      return "";
    });
    lock.lock();
  }
  errand.state = outcome;
  ended_.notify_all();
}

void Errands::render(const std::string& path, FilmOrder order) {
  const std::lock_guard lock(mutex_);
  if (const auto known = errands_.find(path);
      known != errands_.end() && known->second.state.stage == Stage::Running)
    throw Failure(path + " is being made already");
  Errand& errand = fresh(path);
  errand.worker =
      std::jthread([this, path, &errand, order = std::move(order)](const std::stop_token& stop) {
        const ErrandState outcome = outcome_of([&] {
          return make_film(path, order, stop, [&](double share) {
            const std::lock_guard own(mutex_);
            errand.state.share = share;
          });
        });
        const std::lock_guard own(mutex_);
        errand.state = outcome;
        ended_.notify_all();
      });
}

ErrandState Errands::state_of(const std::string& path, double seconds) {
  std::unique_lock lock(mutex_);
  const auto known = errands_.find(path);
  if (known == errands_.end()) return {};
  const auto has_ended = [&] { return known->second.state.stage != Stage::Running; };
  if (seconds > 0) ended_.wait_for(lock, std::chrono::duration<double>(seconds), has_ended);
  ErrandState state = known->second.state;
  if (has_ended()) errands_.erase(known);
  return state;
}

void Errands::cancel(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = errands_.find(path); known != errands_.end())
    known->second.worker.request_stop();
}

void Errands::finish_writes() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [&] {
    return std::ranges::none_of(errands_, [](const auto& each) {
      return each.second.is_write && each.second.state.stage == Stage::Running;
    });
  });
}

}  // namespace appl::cli
