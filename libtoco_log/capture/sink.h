#ifndef LIBTOCO_LOG_CAPTURE_SINK_H_
#define LIBTOCO_LOG_CAPTURE_SINK_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"

namespace toco_log {

// A place that records go to. It gathers them until Flush, which waits for as
// long as the place is slow.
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
  // arrive, in whole records; the caller clears it, and the next Flush tries
  // afresh.
  virtual absl::Status Flush() = 0;

  // After SIGHUP.
  virtual void Reopen() {}

  // Shows a line that has no end yet, where that can be taken back.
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

#endif  // LIBTOCO_LOG_CAPTURE_SINK_H_
