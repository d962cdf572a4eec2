#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_CONVERSION_COUNTS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_CONVERSION_COUNTS_H_

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace toco_log {

// The cause for a summary folder that has only the log from before.
inline constexpr std::string_view kUnfinishedCause = "unfinished";

// What is counted by name. A conversion counts once for each name.
enum class Measure : uint8_t {
  kBlockingOp,   // The errors name the op.
  kOnlyBlocker,  // The conversion would pass once the op is supported.
  kCause,        // A word of causes.h, or kUnfinishedCause.
  kSelectOp,
  kCustomOp,
};

// The counts for a set of conversions.
struct ConversionCounts {
  using Named = std::pair<std::string_view, uint64_t>;

  void Add(const ConversionCounts& other);

  uint64_t Of(Measure measure, std::string_view name) const;

  // The highest count first, and then by name. Valid while this object is.
  std::vector<Named> Ranked(Measure measure) const;

  // The blocking ops with the conversions that each blocks. Those whose support
  // would let the most conversions pass come first.
  std::vector<Named> RankedBlockers() const;

  uint64_t logs = 0;
  uint64_t failed = 0;
  uint64_t failed_without_op = 0;
  // The earliest `log_generation_ts`.
  int64_t first_time = std::numeric_limits<int64_t>::max();
  std::map<std::pair<Measure, std::string>, uint64_t> by_name;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_CONVERSION_COUNTS_H_
