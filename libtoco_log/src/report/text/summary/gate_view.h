#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_GATE_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_GATE_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/src/summary/runs/gate.h"

namespace toco_log {

std::string GateAsJson(const GateReport& report, const ViewStyle& style);
std::string GateAsText(const GateReport& report, const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_GATE_VIEW_H_
