#include <fmt/format.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/export/encoder.hpp"
#include "runtime/export/formats.hpp"

namespace appl {
namespace {

bool keeps_only_the_last(const ExportOptions& options) {
  return facts_of(options.format).holds == FormatFacts::Holds::Still && !is_numbered(options.path);
}

/// Whether anyone would expect sound or captions with it.
bool is_a_film(const ExportOptions& options) {
  return facts_of(options.format).holds != FormatFacts::Holds::Other &&
         !keeps_only_the_last(options);
}

std::unique_ptr<output::Encoder> make_encoder(const ExportOptions& options) {
  const output::Format& row = output::row_of(options.format);
  if (options.draw.transparent && !row.facts.alpha && is_a_film(options))
    throw Failure(fmt::format("{} cannot be transparent", row.facts.name));
  return row.make_encoder(options);
}

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

void output::report_losses(const std::set<std::string>& losses, const ExportOptions& options) {
  for (const std::string& loss : losses) options.warn(fmt::format("in {}, {}", options.path, loss));
}

/// A thread draws and encodes a whole frame, and whichever finds the next frames ready writes them.
/// The caller's thread is one of these whenever the others have enough to do.
class FilmWriter::Pipeline {
public:
  explicit Pipeline(ExportOptions options)
      : options_(std::move(options)), encoder_(make_encoder(options_)), own_(options_.draw) {}
  ~Pipeline() { stop(); }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  void add(std::shared_ptr<const Frame> frame) {
    if (options_.draw.transparent) frame = without_old_backgrounds(frame);
    has_sound_ = has_sound_ || !frame->voices.empty();
    has_captions_ = has_captions_ || !frame->captions.empty();
    encoder_->hear(*frame);
    if (!keeps_only_the_last(options_)) encoder_->take(frame, draw_);
    last_ = std::move(frame);
  }

  Times finish(Ending ending) {
    if (!last_) throw Failure("the film has no frames to write");
    if (keeps_only_the_last(options_)) encoder_->take(last_, draw_);
    encoder_->take_no_more(draw_);
    Lock lock(mutex_);
    help_until(lock, [this] { return jobs_.empty(); });
    lock.unlock();
    stop();
    if (options_.cancelled()) throw Failure("interrupted");
    if (ending == Ending::OfFilm) encoder_->expect_no_more();
    times_.writing += seconds_for([this] { encoder_->finish(); });
    if (is_a_film(options_) && has_sound_ && !facts_of(options_.format).sound)
      options_.notice("this format has no sound; render to a .wav file for that");
    if (is_a_film(options_) && has_captions_)
      options_.notice("captions are not part of the film; render to a .srt or .vtt file for them");
    return times_;
  }

private:
  using Lock = std::unique_lock<std::mutex>;

  struct Job {
    std::shared_ptr<const Frame> frame;
    bool held;  ///< It looks like the one before, whose bytes will do.
    bool ready = held;
    output::Bytes bytes{};
  };

  struct Easel {
    explicit Easel(const DrawOptions& options) : renderer(options) {}
    Renderer renderer;
    Image image;
  };

  void draw(const std::shared_ptr<const Frame>& frame) {
    if (encoder_->needs_pixels()) return enqueue(frame);
    times_.writing += seconds_for([&] { encoder_->write(*frame, {}); });
  }

  void enqueue(const std::shared_ptr<const Frame>& frame) {
    const auto others = static_cast<std::size_t>(std::max(options_.threads - 1, 0));
    const std::shared_ptr<const Frame> before = std::exchange(last_drawn_, frame);
    const bool held = before && look_alike(*frame, *before);
    Lock lock(mutex_);
    Job& job = jobs_.emplace_back(Job{frame, held});
    if (!held) waiting_.push_back(&job);
    if (before && workers_.size() < others) workers_.emplace_back([this] { work(); });
    changed_.notify_all();
    help_until(lock, [&] { return waiting_.size() <= 2 * others && jobs_.size() <= 4 * others; });
  }

  template <typename Condition>
  void help_until(Lock& lock, Condition is_enough) {
    while (!failure_ && !is_enough()) {
      if (!do_something(lock, own_)) changed_.wait(lock);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  void stop() {
    {
      const Lock lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_all();
    workers_.clear();
  }

  void work() {
    Easel easel(options_.draw);
    Lock lock(mutex_);
    try {
      while (!stopping_) {
        if (!do_something(lock, easel)) changed_.wait(lock);
      }
    } catch (const std::exception&) {
      if (!lock) lock.lock();
      if (!std::exchange(stopping_, true)) failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  /// False if there is nothing to do. The lock is let go meanwhile.
  bool do_something(Lock& lock, Easel& easel) {
    if (!writing_ && !jobs_.empty() && jobs_.front().ready) {
      write(lock, jobs_.front());
    } else if (!waiting_.empty()) {
      prepare(lock, easel);
    } else {
      return false;
    }
    changed_.notify_all();
    return true;
  }

  void prepare(Lock& lock, Easel& easel) {
    Job& job = *waiting_.front();
    waiting_.pop_front();
    if (!spare_.empty()) {
      job.bytes = std::move(spare_.back());
      spare_.pop_back();
    }
    lock.unlock();
    easel.image.size = job.frame->size;
    const double drawing = seconds_for([&] { easel.renderer.draw(job.frame, easel.image); });
    const double encoding = seconds_for([&] { encoder_->encode(easel.image, job.bytes); });
    lock.lock();
    times_.drawing += drawing;
    times_.encoding += encoding;
    job.ready = true;
  }

  void write(Lock& lock, Job& job) {
    writing_ = true;
    if (!job.held) spare_.push_back(std::exchange(written_, std::move(job.bytes)));
    lock.unlock();
    const double writing = seconds_for([&] { encoder_->write(*job.frame, written_); });
    job.frame.reset();
    lock.lock();
    times_.writing += writing;
    jobs_.pop_front();
    writing_ = false;
  }

  ExportOptions options_;
  std::unique_ptr<output::Encoder> encoder_;
  Easel own_;
  output::Encoder::Draw draw_ = [this](const auto& frame) { draw(frame); };
  std::shared_ptr<const Frame> last_, last_drawn_;
  bool has_sound_ = false;
  bool has_captions_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;      ///< Not written yet, in the film's order.
  std::deque<Job*> waiting_;  ///< Not begun.
  output::Bytes written_;
  std::vector<output::Bytes> spare_;
  bool writing_ = false;
  bool stopping_ = false;
  std::exception_ptr failure_;
  Times times_;
  std::vector<std::jthread> workers_;
};

FilmWriter::FilmWriter(ExportOptions options)
    : pipeline_(std::make_unique<Pipeline>(std::move(options))) {}
FilmWriter::~FilmWriter() = default;
void FilmWriter::add(std::shared_ptr<const Frame> frame) { pipeline_->add(std::move(frame)); }
FilmWriter::Times FilmWriter::finish(Ending ending) { return pipeline_->finish(ending); }

}  // namespace appl
