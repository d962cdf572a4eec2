#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_SYSLOG_SINK_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_SYSLOG_SINK_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/capture/sinks/sink.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/log_lines/local_time.h"

namespace toco_log {

// Sends to the local syslog daemon. The C library's syslog() would hide a
// failure.
class SyslogSink : public Sink {
 public:
  SyslogSink(const SinkConfig& config, const RecordFormatter& formatter);

  void Add(const LogRecord& record) override;
  absl::Status Flush() override;
  void Reopen() override { socket_.reset(); }

 private:
  struct Entry {
    size_t end;  // The message's end in pending().
    Severity severity;
  };

  absl::Status Connect();
  absl::Status Send(std::string_view text, Severity severity);

  std::string path_;
  std::string tag_;
  int facility_;
  LocalZone zone_;
  std::optional<FileDescriptor> socket_;
  bool is_stream_ = false;
  std::vector<Entry> entries_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_SYSLOG_SINK_H_
