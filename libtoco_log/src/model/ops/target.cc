#include "libtoco_log/device/target.h"

#include <cstddef>

namespace toco_log {

std::string_view TargetName(Target target) {
  constexpr std::array kNames = {"LiteRT", "TFLite Micro",
                                 "LiteRT's GPU delegate"};
  return kNames.at(static_cast<size_t>(target));
}

std::string_view TargetKey(Target target) {
  constexpr std::array kKeys = {"litert", "micro", "gpu"};
  return kKeys.at(static_cast<size_t>(target));
}

}  // namespace toco_log
