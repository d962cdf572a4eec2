// The top of a report: which model it is about, how the conversion went, and
// what to do.

#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_STATUS_SECTION_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_STATUS_SECTION_H_

#include <span>
#include <string>

#include "libtoco_log/report/conversion_report.h"
#include "libtoco_log/src/report/html/html.h"
#include "libtoco_log/src/report/html/stage.h"

namespace toco_log {

// A short name for the last model that there is. Empty if it is private.
std::string NameModel(std::span<const Stage> stages);

// The name, the hash and the date of each stage, side by side.
void AddIdentities(std::span<const Stage> stages, HtmlPage& page);

// The verdict on the last stage, `notes`, any errors, and their remedies.
void AddStatusSection(std::span<const Stage> stages,
                      const Conversion& conversion, HtmlPage& page);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_STATUS_SECTION_H_
