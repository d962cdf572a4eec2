#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_ADVISOR_FEATURES_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_ADVISOR_FEATURES_H_

#include "libtoco_log/training/compiler_host.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// The features that clang 19 and clang 22 send to a host, and the advice that
// they ask for.
LogSchema AdvisorSchema(Advisor advisor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_ADVISOR_FEATURES_H_
