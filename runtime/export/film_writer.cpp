#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/export/encoder.hpp"

namespace appl {
namespace {

std::unique_ptr<output::Encoder> make_encoder(const ExportOptions& options) {
  switch (options.format) {
    case FilmFormat::Mp4: return output::make_mp4_encoder(options);
    case FilmFormat::Gif: return output::make_gif_encoder(options);
    case FilmFormat::PngSequence:
    case FilmFormat::Png: return output::make_png_encoder(options);
    case FilmFormat::Null: break;
  }
  return nullptr;
}

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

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
    if (options_.format != FilmFormat::Png) enqueue(frame);
    last_ = std::move(frame);
  }

  Times finish() {
    if (!last_) throw Failure("the film has no frames to write");
    if (options_.format == FilmFormat::Png) enqueue(std::exchange(last_, nullptr));
    Lock lock(mutex_);
    help_until(lock, [this] { return jobs_.empty(); });
    lock.unlock();
    stop();
    if (options_.cancelled()) throw Failure("interrupted");
    if (encoder_) times_.writing += seconds_for([this] { encoder_->finish(); });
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

  void enqueue(const std::shared_ptr<const Frame>& frame) {
    const auto others = static_cast<std::size_t>(std::max(options_.threads - 1, 0));
    const bool held = last_ && look_alike(*frame, *last_);
    Lock lock(mutex_);
    Job& job = jobs_.emplace_back(Job{frame, held});
    if (!held) waiting_.push_back(&job);
    if (last_ && workers_.size() < others) workers_.emplace_back([this] { work(); });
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
    const double encoding =
        encoder_ ? seconds_for([&] { encoder_->encode(easel.image, job.bytes); }) : 0;
    lock.lock();
    times_.drawing += drawing;
    times_.encoding += encoding;
    job.ready = true;
  }

  void write(Lock& lock, Job& job) {
    writing_ = true;
    if (!job.held) spare_.push_back(std::exchange(written_, std::move(job.bytes)));
    lock.unlock();
    const double writing =
        encoder_ ? seconds_for([&] { encoder_->write(*job.frame, written_); }) : 0;
    job.frame.reset();
    lock.lock();
    times_.writing += writing;
    jobs_.pop_front();
    writing_ = false;
  }

  ExportOptions options_;
  std::unique_ptr<output::Encoder> encoder_;
  Easel own_;
  std::shared_ptr<const Frame> last_;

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
FilmWriter::Times FilmWriter::finish() { return pipeline_->finish(); }

}  // namespace appl
