#ifndef APPS_TOCO_CAPTURE_CAPTURE_H_
#define APPS_TOCO_CAPTURE_CAPTURE_H_

#include "apps/common/command.h"

namespace toco_log::cli {

Action DeclareCapture(Flags& flags);

}  // namespace toco_log::cli

#endif  // APPS_TOCO_CAPTURE_CAPTURE_H_
