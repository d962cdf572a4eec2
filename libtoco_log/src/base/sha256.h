#ifndef LIBTOCO_LOG_SRC_BASE_SHA256_H_
#define LIBTOCO_LOG_SRC_BASE_SHA256_H_

#include <memory>
#include <string>
#include <string_view>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/progress.h"

struct SHA256state_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace toco_log {

// The SHA-256 of data that comes in pieces.
class Sha256 {
 public:
  Sha256();
  Sha256(const Sha256&) = delete;
  Sha256& operator=(const Sha256&) = delete;
  ~Sha256();

  void Update(std::string_view data);

  // The digest, as 64 lower-case hex digits.
  std::string Finish() &&;

 private:
  std::unique_ptr<SHA256state_st> state_;
};

// The hex digest of `bytes`, in constant memory.
std::string Sha256Hex(const Bytes& bytes,
                      const ProgressCallback& progress = {});

// The digest of `data`, as its 32 bytes.
std::string Sha256Digest(std::string_view data);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_SHA256_H_
