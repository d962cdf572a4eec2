#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_REPORT_PAGE_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_REPORT_PAGE_H_

#include <string>

#include "libtoco_log/report/conversion_report.h"

namespace toco_log {

// Puts the sections of a report in order. For a private one, the arguments have
// been through HidePrivateDetails.
std::string RenderReportPage(const Conversion& conversion,
                             const ReportOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_REPORT_PAGE_H_
