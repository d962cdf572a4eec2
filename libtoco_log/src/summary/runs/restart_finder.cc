#include "libtoco_log/src/summary/runs/restart_finder.h"

#include <algorithm>
#include <cmath>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/summary/events/event_files.h"

namespace toco_log {

void RestartFinder::StartFile(std::string_view path) {
  constexpr std::string_view kBeforeTime = "tfevents.";
  open_ = {};
  open_.is_of_training =
      !OwnFileNumber(path) && !path.ends_with(".profile-empty");
  if (const size_t mark = path.rfind(kBeforeTime);
      mark != std::string_view::npos) {
    path.remove_prefix(mark + kBeforeTime.size());
    open_.time_in_name = TakeNumber<uint32_t>(path);
  }
}

void RestartFinder::AddEvent(double wall_time) {
  if (!open_.start) open_.start = wall_time;
  open_.end = std::max(open_.end.value_or(wall_time), wall_time);
}

void RestartFinder::AddValue(std::string_view kind, int64_t step,
                             double wall_time, Tag& tag) {
  // Keras writes its graph before the first step.
  if (!open_.is_of_training || kind.starts_with("graph_")) return;
  // TensorFlow rounds the time of a file's first event down to a second.
  if (!open_.has_value && open_.start == std::floor(*open_.start))
    open_.start = std::clamp(wall_time, *open_.start, *open_.start + 1);
  open_.has_value = true;
  if (tag.file != file_) tag.last_step_of_earlier_files = tag.last_step;
  tag.file = file_;
  tag.last_step = step;
  open_.goes_back |= tag.last_step_of_earlier_files > step;
}

void RestartFinder::EndFile() {
  if (open_.is_of_training) {
    // A writer that was killed at once has left only the file's name.
    const std::optional<double> start =
        open_.start ? open_.start : open_.time_in_name;
    if (earlier_end_ && start > earlier_end_ &&
        (open_.goes_back || !open_.has_value))
      restarts_.push_back(file_);
    earlier_end_ = std::max(earlier_end_, open_.end);
  }
  ++file_;
}

}  // namespace toco_log
