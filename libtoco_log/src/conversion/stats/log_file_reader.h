#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILE_READER_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILE_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/conversion/stats/log_files.h"
#include "libtoco_log/src/conversion/stats/log_finder.h"
#include "libtoco_log/src/io/file_kind.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

// Reads the logs of one file after another, whatever their encoding. The
// content decides; a name counts only where too little is left of a log.
class LogFileReader {
 public:
  explicit LogFileReader(FoundLogVisitor visitor);
  LogFileReader(const LogFileReader&) = delete;
  LogFileReader& operator=(const LogFileReader&) = delete;

  // Visits the logs of `file`, which is in the folder `prefix`. If the file has
  // no trace of a log, returns what it is. Errors go to the visitor, without
  // the file's name.
  std::optional<FileKind> Read(const std::string& prefix, const LogFile& file);

 private:
  std::optional<std::string_view> ReadIfSmall(const std::string& path);
  absl::Status ReadPath(const std::string& path);
  absl::Status ReadContent(std::string_view content, const Bytes& storage);
  absl::Status ReadUnpacked(std::string_view content, const Bytes& storage);
  absl::Status ReadCompressed(const Bytes& packed);
  void ReadWireLogs(std::string_view wire, const Bytes& storage);
  bool ReadLoneTextLog(std::string_view content);
  bool IsWire(std::string_view head);
  void ReportLostLog(std::string_view head);

  const FoundLogVisitor outer_;
  // Passes everything on to `outer_`, and sets `has_trace_`.
  const FoundLogVisitor visitor_;
  std::string buffer_;
  TocoConversionLog log_;

  // These members describe the current file.
  bool has_log_name_ = false;
  bool may_be_empty_ = false;
  bool has_trace_ = false;
  FileKind kind_ = FileKind::kUnknown;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILE_READER_H_
