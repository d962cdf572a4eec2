#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_SIDE_FILES_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_SIDE_FILES_H_

#include <string>

#include "libtoco_log/src/training/host/compiler_arguments.h"

namespace toco_log {

// Makes `command` write its output to `object`, and no file outside the folder
// of that. Files that clang names after the output, such as coverage notes and
// split debug data, go there by themselves.
void RedirectOutputs(const std::string& object, CompilerCommand& command);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_SIDE_FILES_H_
