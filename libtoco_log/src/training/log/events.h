// A step as a row of text, and its JSON form.

#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

struct Event {
  struct Values {
    std::vector<ExactNumber> numbers;
    // None was written with a point or an exponent.
    bool all_whole = true;
    // It was written as an array, or in columns such as "mask[0]".
    bool is_list = false;

    // Takes "NaN" and "Infinity" too.
    absl::Status Add(std::string_view text);
    // Takes a number, or arrays of them to any depth.
    absl::Status AddJson(const Json& tensor);
  };

  // If this is absent, the context stays as it was.
  std::optional<std::string> context;
  // A CSV cell for the context was empty.
  bool has_blank_context = false;
  // The step's number in its context. Readers leave it in `tensors`, since a
  // feature may be named "observation" too; see TakeObservationNumber.
  std::optional<uint64_t> observation;
  // The values of each tensor, flattened. Empty if the event only names a
  // context.
  std::map<std::string, Values> tensors;
};

// Moves the tensor "observation" to `event.observation`, if it is a bare count.
void TakeObservationNumber(Event& event);

// Reads one line of JSON Lines.
absl::StatusOr<Event> ReadJsonEvent(std::string_view line);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_EVENTS_H_
