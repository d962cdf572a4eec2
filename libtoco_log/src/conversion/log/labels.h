// Labels record what a conversion belongs to, such as a branch or a commit.
// TensorFlow's parsers refuse a new field, so they are entries of `os_version`:
// "Linux;OSVer=6.1;label.branch=main;". See docs/formats.md.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_LOG_LABELS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_LOG_LABELS_H_

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

using Labels = std::map<std::string, std::string>;

// Statistics group by these two fields of a log, so no label has these keys.
inline constexpr std::string_view kByDay = "day";
inline constexpr std::string_view kByVersion = "version";

// Parses arguments of the form KEY=VALUE. A key may be given only once.
absl::StatusOr<Labels> ParseLabels(std::span<const std::string> arguments);

// Adds `labels`, as ParseLabels gives them, in place of any with the same keys.
// Without labels, `log` is not changed.
void AddLabels(const Labels& labels, TocoConversionLog& log);

Labels ReadLabels(const TocoConversionLog& log);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_LOG_LABELS_H_
