#include "libtoco_log/src/training/host/response_files.h"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/unicode/transcoder.h"

namespace toco_log {
namespace {

constexpr size_t kMaxResponseFiles = 1000;
constexpr size_t kMaxResponseBytes = size_t{64} << 20;

absl::StatusOr<Bytes> ReadResponseFile(const std::string& path,
                                       size_t max_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored))
    return ReadWholeFile(path, max_bytes);
  return InvalidError("{}: not a regular file", path);
}

// The path of the file that `word` stands for, if it is there.
std::optional<std::string> ResponseFilePath(std::string_view word,
                                            const std::string& folder) {
  if (!TakePrefix("@", word) || word.empty()) return std::nullopt;
  auto path = std::filesystem::path(folder.empty() ? "." : folder) / word;
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return std::nullopt;
  return path;
}

}  // namespace

std::vector<std::string> SplitResponseFile(std::string_view bytes) {
  Transcoder transcoder;
  std::string text(transcoder.Decode(bytes));
  text += transcoder.Finish();

  std::vector<std::string> words;
  bool in_word = false;
  char quote = '\0';
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (quote == '\0' && Contains(" \t\r\n", byte)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (byte == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == '\0' && (byte == '"' || byte == '\'')) {
      quote = byte;
    } else if (byte == quote) {
      quote = '\0';
    } else {
      words.back() += byte;
    }
  }
  return words;
}

absl::StatusOr<std::vector<std::string>> ExpandResponseFiles(
    const std::vector<std::string>& command, const std::string& folder) {
  std::vector<std::string> expanded;
  // A stack, with the next word on top.
  std::vector<std::string> waiting(command.rbegin(), command.rend());
  size_t files = 0;
  size_t bytes_left = kMaxResponseBytes;
  while (!waiting.empty()) {
    const auto path = ResponseFilePath(waiting.back(), folder);
    if (!path) expanded.push_back(std::move(waiting.back()));
    waiting.pop_back();
    if (!path) continue;
    if (++files > kMaxResponseFiles) {
      return LimitError(
          "{}: more than {} response files; does one include itself?", *path,
          kMaxResponseFiles);
    }
    TOCO_ASSIGN_OR_RETURN(
        const Bytes bytes,
        WithContext("a response file", ReadResponseFile(*path, bytes_left)));
    bytes_left -= bytes.size();
    const std::vector<std::string> words = SplitResponseFile(bytes.view());
    waiting.insert(waiting.end(), words.rbegin(), words.rend());
  }
  return expanded;
}

}  // namespace toco_log
