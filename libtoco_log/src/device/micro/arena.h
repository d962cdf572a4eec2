#ifndef LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_H_
#define LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_H_

#include "absl/status/statusor.h"
#include "libtoco_log/device/device_check.h"
#include "libtoco_log/src/device/micro/head_plan.h"

namespace toco_log {

// Follows AllocateTensors on a 32-bit device, for an arena that starts on a
// 16-byte boundary. Fails as PlanHead does.
absl::StatusOr<Arena> SizeArena(const LoadedModel& loaded,
                                const ModelMemory& memory);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_MICRO_ARENA_H_
