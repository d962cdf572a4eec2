#include "apps/toco-train/log_flags.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "libtoco_log/io/gzip.h"
#include "libtoco_log/io/output_file.h"
#include "libtoco_log/io/status.h"

namespace toco_log::cli {
namespace {

struct FormatRow {
  const char* name;
  std::string_view extension;
  LogFormat format;
};

constexpr auto kLogFormats = std::to_array<FormatRow>({
    {"text", ".pbtxt", LogFormat::kText},
    {"binary", ".pb", LogFormat::kBinary},
    {"tfrecord", ".tfrecord", LogFormat::kTfRecord},
    {"struct", ".struct", LogFormat::kStruct},
    {"stream", ".log", LogFormat::kStream},
    {"jsonl", ".jsonl", LogFormat::kJsonl},
    {"csv", ".csv", LogFormat::kCsv},
});

bool HasGzipName(const std::string& path) {
  return absl::AsciiStrToLower(path).ends_with(".gz");
}

}  // namespace

bool KeepsContextNames(LogFormat format) {
  return TakesContextsInParts(format) || format == LogFormat::kStruct;
}

void LogOutput::Declare(Flags& flags) {
  Flags::Choices<LogFormat> choices;
  for (const FormatRow& row : kLogFormats)
    choices.emplace_back(row.name, row.format);
  flags.Choice("--to,--format", choices, chosen,
               "Default: by the extension of -o");
  flags.Text("-o,--output", "FILE", path,
             "Replace FILE, but only if all goes well. .gz is gzipped");
}

std::optional<LogFormat> LogOutput::format() const {
  std::string name = absl::AsciiStrToLower(path);
  if (HasGzipName(path)) name.resize(name.size() - 3);
  for (const FormatRow& row : kLogFormats) {
    if (!chosen && name.ends_with(row.extension)) return row.format;
  }
  return chosen;
}

absl::Status LogOutput::Write(
    LogFormat format,
    const std::function<absl::Status(TrainingWriter&)>& fill) const {
  constexpr size_t kBufferBytes = size_t{1} << 20;
  TOCO_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Open(path));
  if (file.IsTerminal() && format != LogFormat::kText &&
      format != LogFormat::kJsonl && format != LogFormat::kCsv) {
    return BinaryToTerminalError();
  }
  // Kept apart from what `fill` returns, which blames an input.
  absl::Status written;
  const auto send = [&](std::string_view bytes) {
    if (!HasGzipName(path)) return written = file.Write(bytes);
    const absl::StatusOr<std::string> packed = Gzip(bytes);
    return written = packed.ok() ? file.Write(*packed) : packed.status();
  };
  std::string pending;
  TrainingWriter writer(format, [&](std::string_view bytes) {
    if (pending.size() + bytes.size() <= kBufferBytes) {
      pending += bytes;
      return absl::OkStatus();
    }
    TOCO_RETURN_IF_ERROR(send(std::exchange(pending, {})));
    return send(bytes);
  });
  absl::Status status = fill(writer);
  if (status.ok()) status = writer.Finish();
  if (status.ok()) status = send(pending);
  if (absl::IsCancelled(written)) return absl::OkStatus();
  TOCO_RETURN_IF_ERROR(written.ok() ? status : written);
  TOCO_RETURN_IF_ERROR(std::move(file).Commit());
  if (!writer.losses().empty())
    Warn(fmt::format("this format loses {}", fmt::join(writer.losses(), "; ")));
  return absl::OkStatus();
}

void PolicyFlags::Declare(Flags& flags, bool required) {
  flags
      .Text("--policy", "DIR", folder, "A SavedModel with its output_spec.json")
      .required = required;
  flags.Text("--output-spec", "FILE", output_spec_path,
             "Take this in place of that file");
  flags.Text("--libtensorflow", "PATH", libtensorflow,
             "The library or its prefix. Default: TOCO_LIBTENSORFLOW, conda's, "
             "the system's");
}

absl::StatusOr<TrainedPolicy> PolicyFlags::Load(
    std::string_view expected_decision) const {
  // Its errors reach us as statuses, and its other lines are noise.
  setenv("TF_CPP_MIN_LOG_LEVEL", "3", /*replace=*/0);
  return LoadPolicy(*folder, expected_decision, output_spec_path,
                    libtensorflow);
}

}  // namespace toco_log::cli
