#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_CONTAINER_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_CONTAINER_H_

#include <memory>
#include <vector>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/io/archive/zip_directory.h"

namespace toco_log {

// OpenZip, for a caller that has found and listed the directory of `file`.
std::unique_ptr<Container> MakeZipContainer(Bytes file,
                                            const ZipDirectory& directory,
                                            std::vector<ZipEntry> entries);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_CONTAINER_H_
