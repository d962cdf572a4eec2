#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_PREFLIGHT_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_PREFLIGHT_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "proto/preflight.pb.h"

namespace toco_log {

// Without `all`, it lists only the first nodes of each op.
std::string RenderPreflight(const Preflight& result, bool all,
                            const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_PREFLIGHT_VIEW_H_
