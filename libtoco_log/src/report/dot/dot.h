#ifndef LIBTOCO_LOG_SRC_REPORT_DOT_DOT_H_
#define LIBTOCO_LOG_SRC_REPORT_DOT_DOT_H_

#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/src/report/dot/picture.h"

namespace toco_log {

// `picture` in Graphviz's language. Select and custom ops are filled, labelled,
// and have their kind as a CSS class.
std::string ToDot(const Picture& picture);

// An <svg> element, laid out by Graphviz's `dot`. The status is NotFound if
// that is not installed.
absl::StatusOr<std::string> LayOut(const Picture& picture);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_DOT_DOT_H_
