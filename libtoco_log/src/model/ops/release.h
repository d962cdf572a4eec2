#ifndef LIBTOCO_LOG_SRC_MODEL_OPS_RELEASE_H_
#define LIBTOCO_LOG_SRC_MODEL_OPS_RELEASE_H_

#include <string_view>

namespace toco_log {

// Compares dotted release numbers as numbers: 2.9.0 is earlier than 2.14.0. A
// missing part counts as 0, so "" is earlier than any release.
bool IsEarlierRelease(std::string_view left, std::string_view right);

// Whether `release` is no later than `limit`, where 2.14 covers all of 2.14.x.
bool ReleaseCovers(std::string_view limit, std::string_view release);

// Whether `text` is one to three numbers with dots between them.
bool IsReleaseNumber(std::string_view text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_OPS_RELEASE_H_
