#include "libtoco_log/src/capture/c_api/record_queue.h"

#include <utility>

namespace toco_log {
namespace {

constexpr size_t kMaxWaitingBytes = size_t{8} << 20;
constexpr size_t kMaxLastPulledBytes = size_t{64} << 10;
constexpr std::chrono::seconds kStallTimeout(5);

size_t SizeOf(const LogRecord& record) {
  return sizeof(record) + record.text.size() + record.message.size();
}

}  // namespace

void RecordQueue::Push(const LogRecord& record) {
  const std::scoped_lock lock(mutex_);
  // The stall timeout starts when the queue stops being empty.
  if (waiting_.empty()) last_pull_ = Clock::now();
  bytes_ += SizeOf(waiting_.emplace_back(record));
  changed_.notify_one();
}

void RecordQueue::End() {
  const std::scoped_lock lock(mutex_);
  is_ended_ = true;
  changed_.notify_all();
}

const LogRecord* RecordQueue::Pull(
    std::optional<std::chrono::milliseconds> timeout) {
  std::unique_lock lock(mutex_);
  const auto is_ready = [this] { return is_ended_ || !waiting_.empty(); };
  if (timeout) {
    changed_.wait_for(lock, *timeout, is_ready);
  } else {
    changed_.wait(lock, is_ready);
  }
  if (waiting_.empty()) return nullptr;
  last_pull_ = Clock::now();
  pulled_ = std::move(waiting_.front());
  waiting_.pop_front();
  bytes_ -= SizeOf(pulled_);

  if (last_pulled_text_.size() > kMaxLastPulledBytes) has_fatal_ = false;
  if (!has_fatal_) last_pulled_text_.clear();
  (last_pulled_text_ += pulled_.text) += '\n';
  has_fatal_ |= pulled_.severity == Severity::kFatal;
  return &pulled_;
}

bool RecordQueue::has_ended() const {
  const std::scoped_lock lock(mutex_);
  return is_ended_ && waiting_.empty();
}

bool RecordQueue::is_full() const {
  const std::scoped_lock lock(mutex_);
  return bytes_ > kMaxWaitingBytes;
}

std::string RecordQueue::TakeOverflow() {
  const std::scoped_lock lock(mutex_);
  return Clock::now() - last_pull_ > kStallTimeout ? TakeText(kMaxWaitingBytes)
                                                   : "";
}

std::string RecordQueue::TakeAll(bool with_last_pulled) {
  const std::scoped_lock lock(mutex_);
  return (with_last_pulled ? std::exchange(last_pulled_text_, {}) : "") +
         TakeText(0);
}

std::string RecordQueue::TakeText(size_t bytes_to_keep) {
  std::string text;
  for (; bytes_ > bytes_to_keep; waiting_.pop_front()) {
    bytes_ -= SizeOf(waiting_.front());
    (text += waiting_.front().text) += '\n';
  }
  return text;
}

}  // namespace toco_log
