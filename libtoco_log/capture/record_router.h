#ifndef LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_
#define LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_

#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/local_time.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_filter.h"
#include "libtoco_log/capture/repeat_counter.h"
#include "libtoco_log/io/file_descriptor.h"

namespace toco_log {

class LineGate;

struct CaptureCounts {
  // By Severity, of all that were not dropped.
  std::array<uint64_t, 5> records = {};
  // By CaptureConfig::drop or quiet_startup.
  uint64_t dropped = 0;
  // Below the level of every sink.
  uint64_t hidden = 0;
  uint64_t repeats = 0;
  // Those that reach CaptureConfig::fail_on.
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
  // Unix microseconds, for rolling over.
  std::function<int64_t()> clock = NowMicros;
  // Called when a sink fails or recovers.
  std::function<void(const std::string&)> report;
};

// Filters records and sends them to the sinks of a config. If a sink fails, its
// records go to standard error.
class RecordRouter {
 public:
  static absl::StatusOr<std::unique_ptr<RecordRouter>> Create(
      const CaptureConfig& config, RouterEnvironment environment);

  RecordRouter(const RecordRouter&) = delete;
  RecordRouter& operator=(const RecordRouter&) = delete;
  ~RecordRouter();

  void Add(const LogRecord& record);

  // Takes a record of a command's standard output, which the user has seen as
  // it is. Binary data is ignored. The gates count the rest, and the sinks get
  // it only with CaptureConfig::routes_stdout.
  void AddFromStdout(const LogRecord& record);
  // Sends what has been added, and shows `unfinished` on a terminal.
  void Flush(const std::string& unfinished = "");
  // Reopens each file by its name.
  void Reopen();
  void Close();
  // Like Close, but first ends each file with `last`, whatever its level.
  void CloseWith(const LogRecord& last);

  // What the gates say of the records so far. It is unchecked if a sink failed.
  Verdict verdict() const;

  const CaptureConfig& config() const { return config_; }
  const CaptureCounts& counts() const { return counts_; }
  bool has_failed() const { return has_failed_; }
  // Whether the console is the only sink, and its pipe is closed.
  bool is_unread() const;
  // False once it is unread, and no gate is left that a record could fail.
  bool wants_input() const;

  // Whether the console is the only sink, and no record affects a later one.
  bool can_fork() const;
  // A router with the same filters, for another thread. It writes nothing, and
  // holds its records until Merge. Any thread may call this.
  std::unique_ptr<RecordRouter> Fork() const;
  // Takes the counts of `fork`, and sends its records.
  void Merge(RecordRouter& fork);

 private:
  struct Route;

  RecordRouter(CaptureConfig config, RouterEnvironment environment);

  Route& AddRoute(const SinkConfig& sink);
  void AddEachPart(const LogRecord& record);
  void AddUnlessDropped(const LogRecord& record);
  void AddKept(const LogRecord& record);
  bool Takes(const Route& route, const LogRecord& record) const;
  bool Send(const LogRecord& record, std::optional<Level> own_level);
  size_t SendFollowers(Route& route, const LogRecord& hidden);
  void SendTo(Route& route, const LogRecord& record);
  void FlushRoute(Route& route);

  CaptureConfig config_;
  RouterEnvironment environment_;
  FileDescriptor console_;
  FileDescriptor errors_;
  RecordFilter filter_;
  std::shared_ptr<const LineGate> gate_;  // Null without fail_on_match.
  RepeatCounter repeats_;
  std::vector<Route> routes_;
  CaptureCounts counts_;
  bool has_failed_ = false;
  bool is_fork_ = false;
  bool is_adding_stdout_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_RECORD_ROUTER_H_
