#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_CHECK_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_CHECK_VIEW_H_

#include <string>

#include "libtoco_log/src/training/log/log_check.h"

namespace toco_log {

std::string LogCheckAsText(const std::string& path, const CheckedLog& log);
std::string LogCheckAsJson(const std::string& path, const CheckedLog& log);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_CHECK_VIEW_H_
