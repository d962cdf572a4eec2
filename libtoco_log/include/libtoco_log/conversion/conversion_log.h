// Making a conversion log, whole or in parts. See also op_signature.h.

#ifndef LIBTOCO_LOG_CONVERSION_CONVERSION_LOG_H_
#define LIBTOCO_LOG_CONVERSION_CONVERSION_LOG_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/model.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

enum class HashKind : uint8_t {
  kSha256,  // The SHA-256 of the file.
  kGraph,   // See GraphHashHex.
  kNone,
};

struct LogOptions {
  HashKind hash = HashKind::kSha256;
  OpNaming op_naming = OpNaming::kSchema;
  // Replaces the version that the model records.
  std::optional<std::string> tflite_version;
  // SanitizedErrors::text. Not empty exactly when the conversion failed.
  std::string sanitized_errors;
  // Called while the file is hashed.
  ProgressCallback progress;
};

// The log of a model, with all 13 fields set.
absl::StatusOr<TocoConversionLog> MakeConversionLog(
    const LoadedModel& loaded, const LogOptions& options = {});

// The log of a conversion that left no model. Its errors are never empty.
absl::StatusOr<TocoConversionLog> MakeFailureLog(
    const LogOptions& options = {});

// How often each op occurs. A select op never has its prefix here. For a graph,
// the kinds are the preflight's prediction.
struct OpCounts {
  std::map<std::string, int32_t> built_in;
  std::map<std::string, int32_t> custom;
  std::map<std::string, int32_t> select;
};
OpCounts CountOps(const Model& model, OpNaming naming = OpNaming::kSchema);

// The types of the first subgraph's inputs and outputs.
struct TensorTypes {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};
TensorTypes GetTensorTypes(const Model& model);

// "<sysname>;OSVer=<release>;", from uname(2).
std::string GetOsVersion();

// "sha256:<hex>", "graph:<hex>" or "".
std::string GetModelHash(const LoadedModel& loaded, HashKind kind,
                         const ProgressCallback& progress = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_CONVERSION_LOG_H_
