// Reduces what a converter or a runtime printed to the ops that it complained
// of, and the causes of its failure. The result is made of fixed words and
// checked op names, so no path, host, layer name, shape or constant is in it.

#ifndef LIBTOCO_LOG_CONVERSION_SANITIZER_H_
#define LIBTOCO_LOG_CONVERSION_SANITIZER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/base/progress.h"
#include "proto/conversion_errors.pb.h"

namespace toco_log {

struct SanitizedErrors {
  ConversionErrors details;
  // For a log's `toco_err_logs`: one line, empty unless `details.failed()`.
  // Sanitizing that line gives the same line and the same details.
  std::string text;
  // If so, errors in that part of the input may have been missed.
  bool has_nul_bytes = false;
};

// Takes messages in pieces, in any encoding that TextDecoder reads. Time is
// linear, and memory grows only with the op names that are found.
class Sanitizer {
 public:
  Sanitizer();
  Sanitizer(Sanitizer&& other) noexcept;
  Sanitizer& operator=(Sanitizer&& other) noexcept;
  ~Sanitizer();

  // How the input is split makes no difference.
  void Feed(std::string_view bytes);

  SanitizedErrors Finish() &&;

 private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

SanitizedErrors Sanitize(std::string_view messages);

// Streams the file at `path`, or standard input for "-". A known binary format
// is an error, and so is text with NUL bytes in which no failure is found:
// either would pass for the output of a successful run.
absl::StatusOr<SanitizedErrors> SanitizeFile(
    const std::string& path, const ProgressCallback& progress = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_SANITIZER_H_
