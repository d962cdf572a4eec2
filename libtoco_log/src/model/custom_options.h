#ifndef LIBTOCO_LOG_SRC_MODEL_CUSTOM_OPTIONS_H_
#define LIBTOCO_LOG_SRC_MODEL_CUSTOM_OPTIONS_H_

#include <cstdint>
#include <map>
#include <string>

#include "libtoco_log/model/load_model.h"

namespace toco_log {

// The numbers among the options of a custom op of a .tflite model, by name.
// Empty unless the options are a valid FlexBuffer map.
std::map<std::string, int64_t> ReadCustomNumbers(const LoadedModel& loaded,
                                                 const Operator& op);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_CUSTOM_OPTIONS_H_
