// Uses only inline code of protobuf, so that the kernel does not link a second
// copy of that library into TensorFlow.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "libtoco_log/src/io/proto/varint.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {

std::string Histogram::EncodeSummary(std::string_view tag,
                                     EmptyBuckets empty) const {
  std::string histogram;
  int number = 1;
  for (const double field :
       {min(), max(), static_cast<double>(count()), sum(), sum_squares()}) {
    // Proto3 leaves out 0, but not -0.
    if (std::bit_cast<uint64_t>(field) != 0) {
      histogram += static_cast<char>((number << 3) | 1);
      AppendElement(field, histogram);
    }
    ++number;
  }
  std::string kept_limits;
  std::string kept_counts;
  for (size_t bucket = 0; bucket < counts().size(); ++bucket) {
    if (empty == EmptyBuckets::kJoin && bucket + 1 < counts().size() &&
        counts()[bucket] == 0 && counts()[bucket + 1] == 0)
      continue;
    AppendElement(limits()[bucket], kept_limits);
    AppendElement(static_cast<double>(counts()[bucket]), kept_counts);
  }
  AppendBytesField(/*bucket_limit*/ 6, kept_limits, histogram);
  AppendBytesField(/*bucket*/ 7, kept_counts, histogram);

  std::string value;
  if (!tag.empty()) AppendBytesField(/*tag*/ 1, tag, value);
  AppendBytesField(/*histo*/ 5, histogram, value);
  std::string summary;
  AppendBytesField(/*value*/ 1, value, summary);
  return summary;
}

}  // namespace toco_log
