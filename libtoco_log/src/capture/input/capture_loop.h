// This folder reads a command's streams or log files, and feeds the parser.
//
// Feeds a command's output, or files, through a parser to a router.

#ifndef LIBTOCO_LOG_SRC_CAPTURE_INPUT_CAPTURE_LOOP_H_
#define LIBTOCO_LOG_SRC_CAPTURE_INPUT_CAPTURE_LOOP_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/capture/record_router.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/log_lines/line_header.h"

namespace toco_log {

struct CaptureLoopOptions {
  // The time of lines without their own. By default, when they arrive.
  std::optional<int64_t> fixed_micros;
  // Catches SIGHUP, and has the router reopen its files.
  bool reopen_on_hangup = false;
  // Tried before the built-in forms of header.
  HeaderParser own_forms;
};

struct CommandEnding {
  // The command's exit status, as a shell gives it.
  int status = 0;
  // Whether the command could be started.
  bool has_run = true;
  // Such as "python was killed by SIGKILL (signal 9)".
  std::string description;
  // Why its standard output could not be passed on, if it could not.
  absl::Status output_error = {};
};

// Runs `command` to its end, and closes `router`. Unless it succeeded, each
// file gets a last record of how it ended. Standard output is read too if the
// router has a gate or routes it, and is passed on unchanged.
CommandEnding CaptureCommand(const std::vector<std::string>& command,
                             const CaptureLoopOptions& options,
                             RecordRouter& router);

// Reads the files at `paths` in turn, until they end, a signal sets
// Interruption(), or the console's pipe is closed and no gate needs the rest.
// Then closes `router`. Fails if a file cannot be read, or is cut short
// meanwhile.
absl::Status CaptureInputs(const std::vector<std::string>& paths,
                           const CaptureLoopOptions& options,
                           RecordRouter& router);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_INPUT_CAPTURE_LOOP_H_
