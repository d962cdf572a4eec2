#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_DIFF_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_DIFF_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "proto/model_diff.pb.h"

namespace toco_log {

std::string RenderDiff(const ModelDiff& diff, const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_DIFF_VIEW_H_
