#include "libtoco_log/src/capture/input/parallel_filter.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "libtoco_log/capture/record_parser.h"
#include "libtoco_log/src/base/threads.h"
#include "libtoco_log/src/base/unix_time.h"
#include "libtoco_log/src/capture/filter/line_gate.h"
#include "libtoco_log/src/capture/input/json_record_reader.h"
#include "libtoco_log/src/log_lines/extra_forms.h"
#include "libtoco_log/src/log_lines/line_header.h"
#include "libtoco_log/src/process/signals.h"

namespace toco_log {
namespace {

constexpr size_t kSectionBytes = size_t{128} << 10;

// Where a line near the end of `text` starts a record whatever came before it,
// or 0.
size_t FindSectionEnd(std::string_view text) {
  constexpr int kMaxLines = 64;
  size_t end = text.rfind('\n');
  for (int count = 0;
       count < kMaxLines && end != 0 && end != std::string_view::npos;
       ++count) {
    const size_t before = text.rfind('\n', end - 1);
    if (before == std::string_view::npos) break;
    std::string_view line = text.substr(before + 1, end - before - 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (LineHeader header;
        line.find_first_of("\r\b\x1b") == std::string_view::npos &&
        ReadLineHeader(line, header))
      return before + 1;
    end = before;
  }
  return 0;
}

// Converts one section at a time, and holds the result until its turn.
struct Slot {
  explicit Slot(const RecordRouter& router)
      : fork(router.Fork()),
        parser([this](const LogRecord& record) { fork->Add(record); },
               {.read_json = ReadJsonRecord,
                .keeps_state = MatchTest(fork->config())}) {}

  std::unique_ptr<RecordRouter> fork;
  RecordParser parser;
  bool is_complete = false;
};

// Threads take turns to read a section, convert it side by side, and hand it to
// the router in the order of reading. There are more slots than threads, so
// that a fast thread need not wait for a slow one.
class SectionFilter {
 public:
  SectionFilter(LogInput& input, size_t threads,
                std::optional<int64_t> fixed_micros, bool is_last_input,
                RecordRouter& router)
      : input_(input),
        fixed_micros_(fixed_micros),
        is_last_input_(is_last_input),
        router_(router) {
    while (slots_.size() < (2 * threads) - 1) slots_.emplace_back(router);
  }

  // Runs on each thread.
  void Work() {
    std::string buffer;
    while (FilterSection(buffer)) {
    }
  }

  const absl::Status& status() const { return status_; }

 private:
  // Returns whether to go on.
  bool FilterSection(std::string& buffer) {
    std::unique_lock reading(input_mutex_);
    if (has_ended_) return false;
    const uint64_t section = sections_read_++;
    WaitUntilWithin(slots_.size(), section);
    Slot& slot = SlotOf(section);
    const auto feed = [&](std::string_view bytes) {
      slot.parser.Feed(bytes, fixed_micros_.value_or(NowMicros()));
    };
    std::string_view bytes = ReadMore(buffer);
    size_t end = 0;
    // Until there is a place to cut, this thread goes on alone.
    while (!has_ended_ && (is_wide_ || (end = FindSectionEnd(bytes)) == 0)) {
      feed(bytes);
      WaitUntilWithin(1, section);
      Deliver(slot, /*is_complete=*/false);
      bytes = ReadMore(buffer);
    }
    const bool is_last = has_ended_;
    if (is_last) end = bytes.size();
    next_start_ = bytes.substr(end);
    reading.unlock();

    feed(bytes.substr(0, end));
    if (is_last) {
      slot.parser.Finish(is_last_input_);
    } else {
      slot.parser.EndRecord();
    }
    Deliver(slot, /*is_complete=*/true);
    return true;
  }

  // What the last section left over, and the next bytes of the input.
  std::string_view ReadMore(std::string& buffer) {
    buffer.resize(std::max(buffer.size(), next_start_.size() + kSectionBytes));
    const size_t kept = next_start_.copy(buffer.data(), buffer.size());
    next_start_.clear();
    const bool should_stop = Interruption() != 0 || is_unwanted_;
    const absl::StatusOr<std::string_view> more =
        should_stop ? "" : input_.Read({&buffer[kept], kSectionBytes});
    status_ = more.status();
    const std::string_view bytes(buffer.data(),
                                 kept + more.value_or("").size());
    has_ended_ = bytes.size() == kept;
    if (sections_read_ == 1 && !is_wide_)
      is_wide_ = bytes.starts_with('\xFF') || bytes.starts_with('\xFE') ||
                 bytes.starts_with('\0');
    return bytes;
  }

  Slot& SlotOf(uint64_t section) { return slots_[section % slots_.size()]; }

  // Waits until `section` is one of the next `count` to be delivered.
  void WaitUntilWithin(size_t count, uint64_t section) {
    std::unique_lock lock(router_mutex_);
    turn_changed_.wait(lock,
                       [&] { return section < sections_delivered_ + count; });
  }

  // Hands over every complete section whose turn has come. An incomplete one is
  // handed over at once, so it must be the next.
  void Deliver(Slot& slot, bool is_complete) {
    const std::scoped_lock lock(router_mutex_);
    slot.is_complete = is_complete;
    if (!is_complete) router_.Merge(*slot.fork);
    while (std::exchange(SlotOf(sections_delivered_).is_complete, false))
      router_.Merge(*SlotOf(sections_delivered_++).fork);
    is_unwanted_ = !router_.wants_input();
    turn_changed_.notify_all();
  }

  std::mutex input_mutex_;  // Guards the members down to the next blank line.
  LogInput& input_;
  absl::Status status_;
  std::string next_start_;
  uint64_t sections_read_ = 0;
  bool has_ended_ = false;
  bool is_wide_ = false;  // UTF-16 or UTF-32, which one parser must decode.

  const std::optional<int64_t> fixed_micros_;
  const bool is_last_input_;
  std::atomic<bool> is_unwanted_ = false;
  std::deque<Slot> slots_;

  std::mutex router_mutex_;  // Guards the rest, and Slot::is_complete.
  RecordRouter& router_;
  std::condition_variable turn_changed_;
  uint64_t sections_delivered_ = 0;
};

}  // namespace

absl::Status FilterInParallel(LogInput& input, size_t threads,
                              std::optional<int64_t> fixed_micros, bool is_last,
                              RecordRouter& router) {
  SectionFilter filter(input, threads, fixed_micros, is_last, router);
  RunOnThreads(threads, [&] { filter.Work(); });
  return filter.status();
}

}  // namespace toco_log
