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
  size_t file() const { return ended_.size(); }
  std::vector<size_t> restarts() const;

  // To evaluate, Keras opens a file in `train` too, and writes no value to it.
  // `validation` has read the run of that name, which then gets the values.
  bool may_have_evaluation() const;
  void ForgetEvaluations(const RestartFinder& validation);

 private:
  struct File {
    // Neither we nor TensorFlow's profiler take part in training.
    bool is_of_training = true;
    std::optional<double> time_in_name;
    std::optional<double> start;
    std::optional<double> end;
    std::optional<double> first_value_time;
    bool goes_back = false;
    bool is_restart = false;
  };

  std::vector<File> ended_;
  File open_;
  std::optional<double> earlier_end_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_RUNS_RESTART_FINDER_H_
