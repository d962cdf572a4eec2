#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_PARSER_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// Reads LLVM's streaming log a record at a time, from a file or a compiler.
class StreamParser {
 public:
  struct Record {
    enum class Kind : uint8_t { kHeader, kContext, kObservation, kOutcome };

    Kind kind = Kind::kHeader;
    // The size of the whole record.
    size_t size = 0;
    // The raw tensors of an observation or an outcome; a part of the input.
    std::string_view data = {};
  };

  // The record that `input` starts with, or nothing if that is not all there.
  absl::StatusOr<std::optional<Record>> Next(std::string_view input);

  // Set by the header. A second one starts the contexts anew.
  const std::optional<LogSchema>& schema() const { return schema_; }
  const std::string& context() const { return context_; }
  // How many observations the current context has had.
  uint64_t observations() const { return counts_->observations; }

 private:
  struct Counts {
    uint64_t observations = 0;
    uint64_t outcomes = 0;
  };

  absl::StatusOr<std::optional<Record>> ReadTensors(Record::Kind kind,
                                                    uint64_t number,
                                                    size_t line_bytes,
                                                    std::string_view input);
  absl::Status ReadHeader(std::string_view line);

  std::optional<LogSchema> schema_;
  size_t observation_bytes_ = 0;
  std::string context_;
  std::map<std::string, Counts> counts_by_context_;
  Counts* counts_ = &counts_by_context_[""];
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_PARSER_H_
