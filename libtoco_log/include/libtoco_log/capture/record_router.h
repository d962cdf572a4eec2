#ifndef LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_
#define LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_

#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"

namespace toco_log {

struct CaptureCounts {
  // The number of records of each Severity, less the dropped ones.
  std::array<uint64_t, 5> records = {};
  // The records that CaptureConfig::drop or quiet_startup has dropped.
  uint64_t dropped = 0;
  // The records below the level of every sink.
  uint64_t hidden = 0;
  uint64_t repeats = 0;
  // The records that reach CaptureConfig::fail_on.
  uint64_t failing = 0;
  // Records with a NUL byte, whose headers may not have been recognized.
  uint64_t with_nul_bytes = 0;
  // The lines that match CaptureConfig::fail_on_match, and the first of them.
  uint64_t matching_lines = 0;
  std::string first_matching_line = {};
};

struct RouterEnvironment {
  // Standard output or standard error.
  int console = STDERR_FILENO;
  bool console_is_terminal = false;
  bool color = false;
  // Unix microseconds, for rolling over. Empty for the real clock.
  std::function<int64_t()> clock = {};
  // Called when a sink fails or recovers. May be empty.
  std::function<void(const std::string&)> report = {};
};

// Filters records and sends them to the sinks of a config. If a sink fails, its
// records go to standard error.
class RecordRouter {
 public:
  static absl::StatusOr<std::unique_ptr<RecordRouter>> Create(
      const CaptureConfig& config, RouterEnvironment environment);

  RecordRouter(const RecordRouter&) = delete;
  RecordRouter& operator=(const RecordRouter&) = delete;
  virtual ~RecordRouter() = default;

  virtual void Add(const LogRecord& record) = 0;

  // Takes a record of a command's standard output, which the user has seen as
  // it is. Binary data is ignored. The gates count the rest, and the sinks get
  // it only with CaptureConfig::routes_stdout.
  virtual void AddFromStdout(const LogRecord& record) = 0;
  // Sends what has been added, and shows `unfinished` on a terminal.
  virtual void Flush(const std::string& unfinished) = 0;
  void Flush() { Flush(""); }
  // Reopens each file by its name.
  virtual void Reopen() = 0;
  virtual void Close() = 0;
  // Like Close, but first ends each file with `last`, whatever its level.
  virtual void CloseWith(const LogRecord& last) = 0;

  // What the gates say of the records so far. It is unchecked if a sink failed.
  virtual Verdict verdict() const = 0;

  virtual const CaptureConfig& config() const = 0;
  virtual const CaptureCounts& counts() const = 0;
  // Whether the console is the only sink, and its pipe is closed.
  virtual bool is_unread() const = 0;
  // False once it is unread, and no gate is left that a record could fail.
  virtual bool wants_input() const = 0;

  // Whether the console is the only sink, and no record affects a later one.
  virtual bool can_fork() const = 0;
  // A router with the same filters, for another thread. It writes nothing, and
  // holds its records until Merge. Any thread may call this.
  virtual std::unique_ptr<RecordRouter> Fork() const = 0;
  // Takes the counts of `fork`, and sends its records.
  virtual void Merge(RecordRouter& fork) = 0;

 protected:
  RecordRouter() = default;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_
