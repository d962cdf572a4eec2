// Which files may be firmware or programs, and the memory that they describe.

#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_FIRMWARE_IMAGE_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_FIRMWARE_IMAGE_H_

#include <optional>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/model/search/model_search.h"

namespace toco_log {

// The bytes in which to look for embedded models, or nothing if `file` cannot
// be such an image. For Intel HEX, S-records and UF2 they are the data of the
// records, in the file's order.
absl::StatusOr<std::optional<Bytes>> OpenFirmwareImage(const SearchedFile& file,
                                                       FileKind kind);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_FIRMWARE_IMAGE_H_
