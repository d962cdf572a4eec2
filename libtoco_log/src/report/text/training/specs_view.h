#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_SPECS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_SPECS_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/src/training/policy/checked_policy.h"

namespace toco_log {

std::string SpecsAsJson(const CheckedPolicy& policy);
std::string SpecsAsText(const CheckedPolicy& policy, const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_SPECS_VIEW_H_
