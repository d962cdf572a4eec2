#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_STATS_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_STATS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// All values of one list, over all steps and elements.
struct ListStats {
  TensorSpec spec;
  bool is_reward = false;
  bool is_decision = false;
  // How often each finite value occurs.
  std::map<ExactNumber, uint64_t> counts = {};
  uint64_t finite = 0;
  uint64_t non_finite = 0;
  ExactNumber sum = 0;

  // The least value that `fraction` of the values do not exceed: 0 gives the
  // minimum and 1 the maximum. `finite` must not be 0.
  ExactNumber Quantile(double fraction) const;
  // `value` as this list's type spells it.
  std::string Text(ExactNumber value) const;
};

// Memory grows with the number of distinct values.
struct LogStats {
  uint64_t contexts = 0;
  uint64_t empty_contexts = 0;
  uint64_t steps = 0;
  // The lists in order of first appearance.
  std::vector<ListStats> lists;

  void Add(const Trajectory& trajectory);
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_STATS_H_
