#ifndef LIBTOCO_LOG_TRAINING_OUTPUT_SPECS_H_
#define LIBTOCO_LOG_TRAINING_OUTPUT_SPECS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

struct LoggedFeatureSpec {
  TensorSpec spec;
  std::optional<std::string> logging_name;

  // The key of its list in a log.
  const std::string& key() const {
    return logging_name ? *logging_name : spec.name();
  }

  bool operator==(const LoggedFeatureSpec&) const = default;
};

// Reads `model_dir`/output_spec.json, or `override_path` ("-" too) if that is
// not empty. The first entry has to be `expected_decision`, unless that is
// empty.
absl::StatusOr<std::vector<LoggedFeatureSpec>> LoadOutputSpecs(
    const std::string& model_dir, std::string_view expected_decision,
    const std::string& override_path = "");

// Checks names, ports, types and shapes against the SavedModel in `model_dir`,
// without TensorFlow, or else against its model.tflite. Returns the keys whose
// shape the graph does not record.
absl::StatusOr<std::vector<std::string>> CheckOutputSpecs(
    const std::string& model_dir,
    const std::vector<LoggedFeatureSpec>& outputs);

// Whether a tensor of `spec` fits `shape`, in which -1 is any size.
bool FitsShape(const TensorSpec& spec, const std::vector<int64_t>& shape);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_OUTPUT_SPECS_H_
