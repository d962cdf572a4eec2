#ifndef LIBTOCO_LOG_SRC_SUMMARY_RUNS_RESTART_FINDER_H_
#define LIBTOCO_LOG_SRC_SUMMARY_RUNS_RESTART_FINDER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toco_log {

// Tells which files of a run start it again. Such a file begins after the
// earlier ones ended, and goes back to an earlier step of one of their tags, or
// has no value. So the files of other ranks and of a later evaluation do not,
// and nor do ours.
class RestartFinder {
 public:
  // What is remembered of one tag.
  struct Tag {
    std::optional<int64_t> last_step;
    std::optional<int64_t> last_step_of_earlier_files;
    size_t file = 0;
  };

  // The events and values of each file come between these two calls.
  void StartFile(std::string_view path);
  void EndFile();

  void AddEvent(double wall_time);
  void AddValue(std::string_view kind, int64_t step, double wall_time,
                Tag& tag);

  // The index of the current file.
  size_t file() const { return file_; }
  const std::vector<size_t>& restarts() const { return restarts_; }

 private:
  struct OpenFile {
    // Neither we nor TensorFlow's profiler take part in training.
    bool is_of_training = true;
    std::optional<double> time_in_name;
    std::optional<double> start;
    std::optional<double> end;
    bool has_value = false;
    bool goes_back = false;
  };

  size_t file_ = 0;
  OpenFile open_;
  std::optional<double> earlier_end_;
  std::vector<size_t> restarts_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_RUNS_RESTART_FINDER_H_
