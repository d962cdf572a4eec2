#ifndef LIBTOCO_LOG_CAPTURE_RECORD_FORMATTER_H_
#define LIBTOCO_LOG_CAPTURE_RECORD_FORMATTER_H_

#include <memory>
#include <string>

#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"

namespace toco_log {

class RecordFormatter {
 public:
  // `color` is for kText.
  explicit RecordFormatter(RecordFormat format, bool color = false);
  RecordFormatter(const RecordFormatter& other);
  RecordFormatter& operator=(const RecordFormatter& other);
  ~RecordFormatter();

  RecordFormat format() const;

  // Appends `record`, with a line end.
  void Append(const LogRecord& record, std::string& output);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_RECORD_FORMATTER_H_
