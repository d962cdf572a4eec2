#include "apps/toco-train/log_flags.h"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"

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

void LogOutput::Declare(Flags& flags) {
  Flags::Choices<LogFormat> choices;
  for (const FormatRow& row : kLogFormats)
    choices.emplace_back(row.name, row.format);
  flags.Choice("--to,--format", choices, chosen,
               "Default: by the extension of -o");
  flags.Text("-o,--output", "FILE", path,
             "Write to FILE, gzipped if it ends in .gz. A failed run leaves it "
             "unchanged");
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
  using enum LogFormat;
  TOCO_ASSIGN_OR_RETURN(
      OutputFile file,
      OpenOutput(path, format != kText && format != kJsonl && format != kCsv));
  if (HasGzipName(path)) file.EnableGzip();
  // Kept apart from the status of `fill`, which has an input's name in front.
  absl::Status written;
  TrainingWriter writer(format, [&](std::string_view bytes) {
    return written = file.Write(bytes);
  });
  absl::Status status = fill(writer);
  if (status.ok()) status = writer.Finish();
  if (!written.ok()) return IgnoreClosedPipe(written);
  TOCO_RETURN_IF_ERROR(status);
  TOCO_RETURN_IF_ERROR(IgnoreClosedPipe(std::move(file).Commit()));
  if (!writer.losses().empty())
    Warn("this format loses " + Join(writer.losses(), "; "));
  return absl::OkStatus();
}

void PolicyFlags::Declare(Flags& flags, bool required) {
  flags
      .Text("--policy", "DIR", folder,
            "A folder with a model.tflite or a SavedModel, and its "
            "output_spec.json")
      .required = required;
  flags.Text("--output-spec", "FILE", output_spec_path,
             "Read this file instead of the policy's output_spec.json");
  flags.InputPath("--libtensorflow", "PATH", libtensorflow,
                  "Run the SavedModel, with this library or the prefix it is "
                  "installed in. Default: "
                  "TOCO_LIBTENSORFLOW, then conda's, then the system's");
  flags.Text("--seed", "N", seed,
             "Seed the sampling of a model.tflite. The same seed gives the "
             "same decisions");
  flags.WarnIfIgnored({"--output-spec", "--libtensorflow", "--seed"},
                      "without --policy", [this] { return !folder; });
}

absl::StatusOr<TrainedPolicy> PolicyFlags::Load(
    std::string_view expected_decision) const {
  // TensorFlow's errors reach us as statuses, and its log lines are noise.
  setenv("TF_CPP_MIN_LOG_LEVEL", "3", /*replace=*/0);
  const std::optional<uint64_t> number =
      seed ? ParseNumber<uint64_t>(*seed) : std::nullopt;
  if (seed && !number) {
    return InvalidError("--seed: '{}' is not a number from 0 to {}", *seed,
                        UINT64_MAX);
  }
  TOCO_ASSIGN_OR_RETURN(
      TrainedPolicy policy,
      LoadPolicy(*folder, expected_decision, output_spec_path, libtensorflow));
  policy.seed = number;
  if (const absl::Status error = TfliteError(*policy.model); !error.ok())
    Warn(fmt::format("{}; the SavedModel runs instead", MessageOf(error)));
  if (seed && !IsTflite(*policy.model))
    Warn("--seed has no effect on a SavedModel");
  if (!libtensorflow.empty() && IsTflite(*policy.model))
    Warn("--libtensorflow has no effect without a SavedModel");
  return policy;
}

}  // namespace toco_log::cli
