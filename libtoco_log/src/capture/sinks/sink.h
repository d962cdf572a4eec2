// This folder formats log records, and writes them to the console, files and
// syslog.

#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_SINK_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_SINK_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"

namespace toco_log {

// A destination for records. It buffers them until Flush, which blocks.
class Sink {
 public:
  explicit Sink(const RecordFormatter& formatter) : formatter_(formatter) {}
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void Add(const LogRecord& record) {
    formatter_.Append(record, pending_);
  }

  // Sends what has been added. After an error, pending() is what did not
  // arrive, in whole records; the caller clears it, and the next Flush retries.
  virtual absl::Status Flush() = 0;

  // After SIGHUP.
  virtual void Reopen() {}

  // Shows an unfinished line, if the sink can erase it later.
  virtual void ShowUnfinished(const std::string& /*line*/) {}

  // Waits for any work in the background.
  virtual absl::Status Close() { return absl::OkStatus(); }

  std::string& pending() { return pending_; }

 protected:
  RecordFormat format() const { return formatter_.format(); }

 private:
  RecordFormatter formatter_;
  std::string pending_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_SINK_H_
