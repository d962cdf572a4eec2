// This folder is the C API, which takes over standard error inside a process.

#ifndef LIBTOCO_LOG_SRC_CAPTURE_C_API_STDERR_CAPTURE_H_
#define LIBTOCO_LOG_SRC_CAPTURE_C_API_STDERR_CAPTURE_H_

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "libtoco_log/capture/record_parser.h"
#include "libtoco_log/src/capture/c_api/record_queue.h"

namespace toco_log {

// Puts a pipe in the place of descriptor 2, and reads it on a thread of its
// own. It does not use Abseil, because the process may have another version of
// it.
class StderrCapture {
 public:
  // Why a capture ends.
  enum class Ending : uint8_t {
    kNone,
    kStop,   // The records can still be pulled.
    kExit,   // They go to the real standard error.
    kCrash,  // Like kExit, and writes the records pulled last too.
  };

  // Null, with errno set, if it fails. The reader thread shares ownership.
  static std::shared_ptr<StderrCapture> Start();

  StderrCapture() = default;
  StderrCapture(const StderrCapture&) = delete;
  StderrCapture& operator=(const StderrCapture&) = delete;
  ~StderrCapture();

  // Restores descriptor 2, and waits until all earlier output is processed. For
  // kCrash it is safe in a signal handler, and waits two seconds at most.
  void End(Ending ending);

  // Writes the records that were not pulled to the real standard error.
  void WriteRest();

  RecordQueue& queue() { return queue_; }
  int real_stderr() const { return real_stderr_; }

 private:
  void Read();
  void ReadUntilEnding(RecordParser& parser, std::span<char> buffer);
  // Returns false once the pipe has no writer.
  bool PassThrough(std::span<char> buffer) const;

  pid_t owner_ = 0;  // A forked child has the object, but not the thread.
  int real_stderr_ = -1;
  int pipe_ = -1;  // Its end for reading, which does not block.
  int wake_ = -1;
  std::atomic<Ending> ending_ = Ending::kNone;
  std::atomic<bool> has_ended_ = false;
  RecordQueue queue_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_C_API_STDERR_CAPTURE_H_
