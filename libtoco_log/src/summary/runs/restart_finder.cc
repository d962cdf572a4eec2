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
  if (!open_.first_value_time && open_.start == std::floor(*open_.start))
    open_.start = std::clamp(wall_time, *open_.start, *open_.start + 1);
  if (!open_.first_value_time) open_.first_value_time = wall_time;
  if (tag.file != file()) tag.last_step_of_earlier_files = tag.last_step;
  tag.file = file();
  tag.last_step = step;
  open_.goes_back |= tag.last_step_of_earlier_files > step;
}

void RestartFinder::EndFile() {
  if (open_.is_of_training) {
    // A writer that was killed at once has left only the file's name.
    if (!open_.start) open_.start = open_.time_in_name;
    open_.is_restart = earlier_end_ && open_.start > earlier_end_ &&
                       (open_.goes_back || !open_.first_value_time);
    earlier_end_ = std::max(earlier_end_, open_.end);
  }
  ended_.push_back(open_);
}

std::vector<size_t> RestartFinder::restarts() const {
  std::vector<size_t> indices;
  for (size_t index = 0; index < ended_.size(); ++index) {
    if (ended_[index].is_restart) indices.push_back(index);
  }
  return indices;
}

bool RestartFinder::may_have_evaluation() const {
  return std::ranges::any_of(ended_, [](const File& file) {
    return file.is_restart && !file.first_value_time;
  });
}

void RestartFinder::ForgetEvaluations(const RestartFinder& validation) {
  // Each file of `validation` belongs to the last of ours that began before it.
  for (const File& other : validation.ended_) {
    File* own = nullptr;
    for (File& file : ended_) {
      if (file.is_of_training && other.first_value_time &&
          file.start <= other.first_value_time)
        own = &file;
    }
    if (own != nullptr && !own->first_value_time) own->is_restart = false;
  }
}

}  // namespace toco_log
