

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_OPTIONS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_OPTIONS_H_

#include "absl/status/status.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/model/size_budget.h"

namespace toco_log {

namespace tflite {
struct Operator;
}  // namespace tflite

// Sets the options of `op` from the verified `source`, and the subgraphs that
// they name. Those indices are not checked.
absl::Status ReadOptions(const tflite::Operator& source, TfliteDetail detail,
                         SizeBudget& budget, Operator& op);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_OPTIONS_H_
