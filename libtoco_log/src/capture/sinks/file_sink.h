#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_FILE_SINK_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_FILE_SINK_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/capture/sinks/old_logs.h"
#include "libtoco_log/src/capture/sinks/sink.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/log_lines/local_time.h"

namespace toco_log {

// Appends to a file, and rolls it over between two records.
class FileSink : public Sink {
 public:
  // `clock` gives Unix microseconds.
  FileSink(const SinkConfig& config, const RecordFormatter& formatter,
           std::function<int64_t()> clock);

  void Add(const LogRecord& record) override;
  absl::Status Flush() override;
  void Reopen() override { file_.reset(); }
  absl::Status Close() override;

 private:
  absl::Status Open();
  absl::Status WriteRecords(size_t& done);
  absl::Status AppendRecords(size_t& done, size_t end);
  absl::Status RollOver();
  std::string PeriodOf(int64_t micros);

  std::string path_;
  Rotation rotation_;
  std::function<int64_t()> clock_;
  LocalZone zone_;
  OldLogs old_logs_;
  std::optional<FileDescriptor> file_;
  bool may_wait_for_lock_ = true;
  std::string period_;  // The day or hour of the file's records.
  // Where each record ends in pending().
  std::vector<size_t> ends_;
  absl::Status rollover_status_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_FILE_SINK_H_
