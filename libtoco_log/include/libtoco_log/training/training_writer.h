#ifndef LIBTOCO_LOG_TRAINING_TRAINING_WRITER_H_
#define LIBTOCO_LOG_TRAINING_TRAINING_WRITER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

enum class LogFormat : uint8_t {
  kText,      // One SequenceExample, in text format.
  kBinary,    // One SequenceExample, in wire format.
  kTfRecord,  // One SequenceExample for each context that has steps.
  kStruct,    // A google.protobuf.Struct of base64 SequenceExamples.
  kStream,    // LLVM's streaming log.
  kJsonl,
  kCsv,
};

// Whether the steps of one context may be added in several parts.
bool TakesContextsInParts(LogFormat format);

// Whether the names of contexts can be read back from a log in this format.
bool KeepsContextNames(LogFormat format);

class TrainingWriter {
 public:
  using Sink = std::function<absl::Status(std::string_view)>;

  TrainingWriter(LogFormat format, Sink sink);
  TrainingWriter(TrainingWriter&& other) noexcept;
  TrainingWriter& operator=(TrainingWriter&& other) noexcept;
  ~TrainingWriter();

  // Uneven lists are an error, and nothing of them is written.
  absl::Status Add(const Trajectory& trajectory);
  absl::Status Finish();

  LogFormat format() const;

  // What the format could not keep, in a few words each.
  const std::set<std::string>& losses() const;

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_TRAINING_WRITER_H_
