#include "libtoco_log/training/compile_job.h"

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/training/host/command_traits.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {
namespace {

// Splits as a shell does, without expansions.
absl::StatusOr<std::vector<std::string>> SplitCommand(std::string_view line) {
  std::vector<std::string> words;
  std::optional<std::string> word;
  char quote = '\0';
  for (size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    if (quote == '\0' && Contains(" \t\n", byte)) {
      if (word) words.push_back(*std::exchange(word, std::nullopt));
      continue;
    }
    if (!word) word.emplace();
    const std::string_view next = line.substr(at + 1, 1);
    if (byte == '\\' && !next.empty() &&
        (quote == '\0' || (quote == '"' && Contains("\"\\$`", next)))) {
      *word += line[++at];
    } else if (quote == '\0' && (byte == '"' || byte == '\'')) {
      quote = byte;
    } else if (byte == quote) {
      quote = '\0';
    } else {
      *word += byte;
    }
  }
  if (quote != '\0')
    return InvalidError("a quote in its command is not closed");
  if (word) words.push_back(*std::move(word));
  return words;
}

absl::StatusOr<CompileJob> ToJob(const Json& entry,
                                 const std::filesystem::path& base_folder) {
  CompileJob job;
  try {
    job.folder = base_folder / entry.at("directory").get<std::string>();
    job.source = entry.at("file");
    if (entry.contains("arguments")) {
      job.command = entry["arguments"];
    } else {
      TOCO_ASSIGN_OR_RETURN(
          job.command, SplitCommand(entry.at("command").get<std::string>()));
    }
  } catch (const Json::exception&) {
    return InvalidError(
        "it needs 'directory', 'file', and 'arguments' or 'command'");
  }
  if (job.command.empty()) return InvalidError("its command is empty");
  return job;
}

}  // namespace

std::string CompileJob::ObjectPath() const {
  return CommandTraits::Of(*this).ObjectPath();
}

void CompileJob::RedirectTo(const std::string& object) {
  command = CommandTraits::Of(*this).RedirectedTo(object);
}

absl::StatusOr<std::vector<CompileJob>> ReadCompileCommands(
    const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(const Bytes bytes, ReadWholeFile(path, 1U << 31U));
  TOCO_ASSIGN_OR_RETURN(const Json json,
                        WithContext(path, ParseJson(DecodeText(bytes.view()))));
  if (!json.is_array() || json.empty())
    return InvalidError("{}: not a list of compile commands", path);
  const auto folder = std::filesystem::path(path).parent_path();
  std::vector<CompileJob> jobs;
  for (const Json& entry : json) {
    const std::string place = fmt::format("{}: entry {}", path, jobs.size());
    TOCO_ASSIGN_OR_RETURN(jobs.emplace_back(),
                          WithContext(place, ToJob(entry, folder)));
  }
  return jobs;
}

}  // namespace toco_log
