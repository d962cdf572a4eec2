// The calls that differ between protobuf 3.21 and later releases.

#ifndef LIBTOCO_LOG_SRC_IO_PROTO_PROTOBUF_VERSIONS_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_PROTOBUF_VERSIONS_H_

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

#include <string>
#include <string_view>

#if GOOGLE_PROTOBUF_VERSION < 4022000
#include <google/protobuf/stubs/logging.h>
#else
#include <mutex>

#include "absl/base/log_severity.h"
#include "absl/log/globals.h"
#endif

namespace toco_log {

// Receives the errors of the text format's parser.
class TextErrorCollector : public google::protobuf::io::ErrorCollector {
 public:
  // `line` and `column` count from 0.
  virtual void OnError(int line, int column, std::string_view message) = 0;

#if GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int column, const std::string& message) final {
    OnError(line, column, message);
  }
#else
  void RecordError(int line, int column, absl::string_view message) final {
    OnError(line, column, {message.data(), message.size()});
  }
#endif
};

// While one exists in any thread, protobuf prints only fatal errors.
#if GOOGLE_PROTOBUF_VERSION < 4022000
using ProtobufLogSilencer = google::protobuf::LogSilencer;
#else
class ProtobufLogSilencer {
 public:
  ProtobufLogSilencer() {
    const std::lock_guard lock(mutex_);
    if (count_++ > 0) return;
    saved_level_ = absl::MinLogLevel();
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
  }
  ProtobufLogSilencer(const ProtobufLogSilencer&) = delete;
  ProtobufLogSilencer& operator=(const ProtobufLogSilencer&) = delete;
  ~ProtobufLogSilencer() {
    const std::lock_guard lock(mutex_);
    if (--count_ == 0) absl::SetMinLogLevel(saved_level_);
  }

 private:
  static inline std::mutex mutex_;
  static inline int count_ = 0;
  static inline absl::LogSeverityAtLeast saved_level_ = {};
};
#endif

// Has JSON show the fields that hold their default value.
inline void PrintEmptyFields(
    google::protobuf::util::JsonPrintOptions& options) {
#if GOOGLE_PROTOBUF_VERSION < 5026000
  options.always_print_primitive_fields = true;
#else
  options.always_print_fields_with_no_presence = true;
#endif
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_PROTOBUF_VERSIONS_H_
