#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_LOG_FOLDER_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_LOG_FOLDER_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {

// Writes the conversion log of `loaded` below `folder`, under the row's path.
absl::Status WriteLogBelow(const std::string& folder, const LoadedModel& loaded,
                           const AuditRow& row);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_LOG_FOLDER_H_
