#ifndef LIBTOCO_LOG_REPORT_CONVERSION_REPORT_H_
#define LIBTOCO_LOG_REPORT_CONVERSION_REPORT_H_

#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/conversion/model_or_log.h"
#include "libtoco_log/device/device_check.h"
#include "proto/conversion_errors.pb.h"

namespace toco_log {

struct Conversion {
  struct Side {
    ModelOrLog source;
    // The .dot file beside `source` if that is a log. Otherwise empty.
    std::string dot;
  };

  std::optional<Side> before;
  Side after;
  // The errors of `after`. Without them, they are read from its log.
  std::optional<ConversionErrors> errors = {};
  // Shown under the status, unless the report is private.
  std::vector<std::string> notes;
};

struct ReportOptions {
  // Leaves out the names of tensors, nodes, functions and files.
  bool is_private = false;
  // A check of the model in `Conversion::after`, to show and to mark in its
  // graph.
  std::optional<DeviceCheck> check = {};
};

// The report, as one HTML file. It runs Graphviz's `dot` if that is installed.
std::string RenderReport(const Conversion& conversion,
                         const ReportOptions& options = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_REPORT_CONVERSION_REPORT_H_
