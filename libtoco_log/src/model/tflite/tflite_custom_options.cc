#include <flatbuffers/flexbuffers.h>

#include <string_view>
#include <vector>

#include "libtoco_log/src/model/custom_options.h"

namespace toco_log {

std::map<std::string, int64_t> ReadCustomNumbers(const LoadedModel& loaded,
                                                 const Operator& op) {
  // Many operators may share one buffer, so a large one could take long.
  constexpr uint64_t kMaxBytes = 4096;
  if (op.custom_options.size > kMaxBytes) return {};
  const std::string_view bytes = loaded.data.view().substr(
      op.custom_options.offset, op.custom_options.size);
  const std::vector<uint8_t> aligned(bytes.begin(), bytes.end());
  std::vector<uint8_t> visited;
  if (!flexbuffers::VerifyBuffer(aligned.data(), aligned.size(), &visited))
    return {};
  const flexbuffers::Map options = flexbuffers::GetRoot(aligned).AsMap();
  std::map<std::string, int64_t> numbers;
  for (size_t index = 0; index < options.size(); ++index) {
    const flexbuffers::Reference value = options.Values()[index];
    if (value.IsIntOrUint())
      numbers[options.Keys()[index].AsKey()] = value.AsInt32();
  }
  return numbers;
}

}  // namespace toco_log
