// Why a conversion or a run fails, and what to do about it.

#ifndef LIBTOCO_LOG_SRC_ADVICE_CAUSES_H_
#define LIBTOCO_LOG_SRC_ADVICE_CAUSES_H_

#include <span>
#include <string_view>

namespace toco_log {

struct Cause {
  // As in `ConversionErrors.causes`. Logs store it, so it never changes.
  std::string_view word;
  // What went wrong, in one sentence.
  std::string_view description;
  std::string_view remedy;
};

// Every cause, sorted by word.
std::span<const Cause> AllCauses();

// Null if no cause has that word.
const Cause* FindCause(std::string_view word);

// Whether `cause` only says how an op is unsupported, or what followed from
// that. A conversion with any other cause would fail even with its ops.
bool IsCauseOfOp(std::string_view cause);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_ADVICE_CAUSES_H_
