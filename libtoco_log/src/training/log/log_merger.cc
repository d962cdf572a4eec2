#include "libtoco_log/src/training/log/log_merger.h"

#include "libtoco_log/base/status.h"

namespace toco_log {

absl::Status LogMerger::Add(size_t log, const std::string& path,
                            Trajectory trajectory) {
  const std::string name = trajectory.context;
  if (!wanted_.empty() && !wanted_.contains(name)) return absl::OkStatus();
  unseen_.erase(name);
  if (!KeepsContextNames(writer_.format())) return writer_.Add(trajectory);
  for (int copy = 2;
       log_by_context_.emplace(trajectory.context, log).first->second != log;
       ++copy) {
    trajectory.context =
        fmt::format("{}#{}", name, copy == 2 ? path : std::to_string(copy));
    has_renamed_ = true;
  }
  return writer_.Add(trajectory);
}

absl::Status LogMerger::Finish() const {
  if (unseen_.empty()) return absl::OkStatus();
  return InvalidError("no log has the context '{}'", *unseen_.begin());
}

}  // namespace toco_log
