// The tables of `show` that an app's code is written from.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_INTERFACE_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_INTERFACE_VIEW_H_

#include "libtoco_log/src/report/text/list_limit.h"
#include "libtoco_log/src/report/text/table.h"
#include "proto/model_summary.pb.h"

namespace toco_log {

Table SignatureTable(const ModelSummary& summary, ListLimit limit);
Table PackedFileTable(const ModelSummary& summary, ListLimit limit);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_INTERFACE_VIEW_H_
