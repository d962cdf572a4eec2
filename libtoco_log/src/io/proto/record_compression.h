#ifndef LIBTOCO_LOG_SRC_IO_PROTO_RECORD_COMPRESSION_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_RECORD_COMPRESSION_H_

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/compression.h"

namespace toco_log {

// The compression of a file that may hold TFRecords. A record's length can look
// like a magic number, and ZLIB is known only by what it unpacks to.
Compression DetectRecordCompression(const Bytes& file);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_RECORD_COMPRESSION_H_
