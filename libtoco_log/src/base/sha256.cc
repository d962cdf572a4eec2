#include "libtoco_log/src/base/sha256.h"

#include "absl/strings/escaping.h"

// OpenSSL 3 prefers EVP_Digest, but its set-up takes longer than all the rest
// of a run. The calls of 1.1.1 reach the same assembly code without it.
#define OPENSSL_API_COMPAT 10101

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <cstdint>
#include <utility>

namespace toco_log {
namespace {

using Digest = std::array<uint8_t, SHA256_DIGEST_LENGTH>;

Digest FinalDigest(SHA256_CTX& state) {
  Digest digest = {};
  SHA256_Final(digest.data(), &state);
  return digest;
}

}  // namespace

Sha256::Sha256() : state_(std::make_unique<SHA256_CTX>()) {
  SHA256_Init(state_.get());
}

Sha256::~Sha256() = default;

void Sha256::Update(std::string_view data) {
  SHA256_Update(state_.get(), data.data(), data.size());
}

std::string Sha256::Finish() && {
  const auto digest = FinalDigest(*state_);
  return absl::BytesToHexString(std::string(digest.begin(), digest.end()));
}

std::string Sha256Hex(const Bytes& bytes, const ProgressCallback& progress) {
  Sha256 hash;
  uint64_t done = 0;
  bytes.ForEachChunk([&](std::string_view chunk) {
    hash.Update(chunk);
    done += chunk.size();
    if (progress) progress(done, bytes.size());
  });
  return std::move(hash).Finish();
}

std::string Sha256Digest(std::string_view data) {
  SHA256_CTX state = {};
  SHA256_Init(&state);
  SHA256_Update(&state, data.data(), data.size());
  const Digest digest = FinalDigest(state);
  return {digest.begin(), digest.end()};
}

}  // namespace toco_log
