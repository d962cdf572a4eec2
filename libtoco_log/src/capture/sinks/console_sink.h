#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_CONSOLE_SINK_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_CONSOLE_SINK_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/capture/sinks/sink.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// Standard output or standard error. On a terminal, progress bars stay live.
class ConsoleSink : public Sink {
 public:
  // `file` must outlive this object.
  ConsoleSink(const FileDescriptor& file, const RecordFormatter& formatter,
              bool is_terminal)
      : Sink(formatter), file_(file), is_terminal_(is_terminal) {}

  void Add(const LogRecord& record) override;
  void ShowUnfinished(const std::string& line) override;
  absl::Status Flush() override;

 private:
  void EraseUnfinished();

  const FileDescriptor& file_;
  bool is_terminal_;
  bool is_mid_line_ = false;
  std::string unfinished_;  // What the terminal's last line shows.
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_CONSOLE_SINK_H_
