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

/// Each worker draws and encodes a whole frame, then waits for its turn to write it.
class FilmWriter::Pipeline {
public:
  explicit Pipeline(ExportOptions options)
      : options_(std::move(options)), encoder_(make_encoder(options_)) {}
  ~Pipeline() { stop(); }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  void add(std::shared_ptr<const Frame> frame) {
    if (options_.format == FilmFormat::Png) {
      last_ = std::move(frame);
    } else {
      enqueue(std::move(frame));
    }
  }

  Times finish() {
    if (last_) enqueue(std::move(last_));
    wait_until_behind_by(0);
    stop();
    if (added_ == 0) throw Failure("the film has no frames to write");
    if (options_.cancelled()) throw Failure("interrupted");
    if (encoder_) times_.writing += seconds_for([this] { encoder_->finish(); });
    return times_;
  }

private:
  void enqueue(std::shared_ptr<const Frame> frame) {
    wait_until_behind_by(options_.threads + 1);
    if (std::ssize(workers_) < options_.threads) workers_.emplace_back([this] { work(); });
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(frame));
    ++added_;
    changed_.notify_all();
  }

  void wait_until_behind_by(std::int64_t frames) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return failure_ || added_ - written_ <= frames; });
    if (failure_) std::rethrow_exception(failure_);
  }

  void stop() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_all();
    workers_.clear();
  }

  void work() {
    Image image;
    output::Bytes bytes;
    try {
      while (work_on_one(image, bytes)) {
      }
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex_);
      if (!std::exchange(stopping_, true)) failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  bool work_on_one(Image& image, output::Bytes& bytes) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (stopping_) return false;
    const std::int64_t turn = added_ - std::ssize(queue_);
    const std::shared_ptr<const Frame> frame = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();

    image.size = frame->size;
    const double drawing = seconds_for([&] { draw(*frame, image, options_.draw); });
    const double encoding = encoder_ ? seconds_for([&] { encoder_->encode(image, bytes); }) : 0;

    lock.lock();
    changed_.wait(lock, [&] { return stopping_ || written_ == turn; });
    if (stopping_) return false;
    lock.unlock();
    const double writing = encoder_ ? seconds_for([&] { encoder_->write(*frame, bytes); }) : 0;

    lock.lock();
    times_ = {times_.drawing + drawing, times_.encoding + encoding, times_.writing + writing};
    ++written_;
    changed_.notify_all();
    return true;
  }

  ExportOptions options_;
  std::unique_ptr<output::Encoder> encoder_;
  std::shared_ptr<const Frame> last_;  ///< For a single image, the only frame that will be drawn.

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<const Frame>> queue_;
  std::int64_t added_ = 0;
  std::int64_t written_ = 0;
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
