#ifndef APPS_TOCO_AUDIT_SKIP_COUNTER_H_
#define APPS_TOCO_AUDIT_SKIP_COUNTER_H_

#include <cstdint>
#include <map>
#include <string>

#include "libtoco_log/audit/audit.h"
#include "libtoco_log/src/report/text/table.h"

namespace toco_log::cli {

// Counts, and may list, what an audit passes over.
class SkipCounter {
 public:
  void Add(const SkippedPath& skipped, bool lists);

  // Such as "12 files skipped: 10 with no model, 2 in a format that is not read
  // (2 .onnx).", or "".
  std::string Sentence() const;

  const Table& list() const { return list_; }
  // Prints that list on standard error.
  void ReportList() const;

  // `error`, with the sentence if it says that no model was found though some
  // were excluded or not read.
  absl::Status ExplainNoModel(const absl::Status& error) const;

 private:
  uint64_t without_model_ = 0;
  uint64_t excluded_ = 0;
  std::map<std::string, uint64_t> unread_by_format_;
  Table list_ = Table("Skipped", {{"Path"}, {"Cause"}});
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_AUDIT_SKIP_COUNTER_H_
