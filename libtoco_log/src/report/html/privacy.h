// What `--private` does to op names. A graph may call a function by using its
// name as an op, and that name is the user's own, like a layer's.

#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_PRIVACY_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_PRIVACY_H_

#include "libtoco_log/model/model.h"
#include "libtoco_log/report/conversion_report.h"

namespace toco_log {

// Renames each op that is a function to "Function". Kinds and counts stay.
void HideFunctionNames(Model& model);

struct PrivateReport {
  Conversion conversion;
  ReportOptions options;
};

// Hides the names of functions in the models, in every field of the logs and in
// the device check. A function of one side is hidden in the other too. The
// notes and the check's layer names are dropped.
PrivateReport HidePrivateDetails(Conversion conversion, ReportOptions options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_PRIVACY_H_
