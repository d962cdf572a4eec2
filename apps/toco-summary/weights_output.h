#ifndef APPS_TOCO_SUMMARY_WEIGHTS_OUTPUT_H_
#define APPS_TOCO_SUMMARY_WEIGHTS_OUTPUT_H_

#include "absl/status/statusor.h"
#include "apps/common/output.h"
#include "apps/toco-summary/logdir_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/summary/weights_view.h"

namespace toco_log::cli {

// Writes the histograms of `view`, if it has any, and then prints it.
inline absl::StatusOr<ExitStatus> WriteWeights(const WeightsView& view,
                                               const LogdirFlags& logdir,
                                               const Output& output) {
  if (view.has_histograms())
    TOCO_RETURN_IF_ERROR(logdir.Write(view.summaries()));
  return output.Write(output.IsJson() ? view.AsJson() : view.AsText());
}

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_WEIGHTS_OUTPUT_H_
