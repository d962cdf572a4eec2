// The runtimes that a model can be checked for.

#ifndef LIBTOCO_LOG_DEVICE_TARGET_H_
#define LIBTOCO_LOG_DEVICE_TARGET_H_

#include <array>
#include <cstdint>
#include <string_view>

namespace toco_log {

enum class Target : uint8_t { kLiteRt, kMicro, kGpu };

inline constexpr std::array kTargets = {Target::kLiteRt, Target::kMicro,
                                        Target::kGpu};

// "LiteRT", "TFLite Micro" or "LiteRT's GPU delegate".
std::string_view TargetName(Target target);

// The spelling in flags, policies and JSON: "litert", "micro" or "gpu".
std::string_view TargetKey(Target target);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_DEVICE_TARGET_H_
