// This folder implements TensorSpec: its JSON, and its elements as numbers and
// text.

#ifndef LIBTOCO_LOG_SRC_TENSOR_SPEC_SPEC_JSON_H_
#define LIBTOCO_LOG_SRC_TENSOR_SPEC_SPEC_JSON_H_

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

// TensorSpec::FromJson, for a spec inside other JSON.
absl::StatusOr<TensorSpec> ToTensorSpec(const Json& json);

// The value that TensorSpec::ToJson prints.
OrderedJson SpecJson(const TensorSpec& spec);

// The value of an ElementText: a number, or a string if it is not finite.
OrderedJson ElementJson(const std::string& text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_SPEC_SPEC_JSON_H_
