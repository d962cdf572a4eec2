#include "libtoco_log/report/conversion_report.h"

#include "libtoco_log/src/report/html/privacy.h"
#include "libtoco_log/src/report/html/report_page.h"

namespace toco_log {

std::string RenderReport(const Conversion& conversion,
                         const ReportOptions& options) {
  if (!options.is_private) return RenderReportPage(conversion, options);
  const PrivateReport shown = HidePrivateDetails(conversion, options);
  return RenderReportPage(shown.conversion, shown.options);
}

}  // namespace toco_log
