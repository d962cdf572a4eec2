#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "libtoco_log/io/bytes.h"
#include "libtoco_log/io/json_text.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/tfrecord.h"
#include "libtoco_log/io/utf8.h"
#include "libtoco_log/summary/event_files.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  std::vector<std::string> paths;
  Output output;
};

struct CheckedFile {
  uint64_t records = 0;
  std::vector<RecordGap> gaps;

  std::string_view verdict() const {
    if (gaps.empty()) return "whole";
    return gaps.front().cause == RecordGap::Cause::kCutTail ? "cut" : "damaged";
  }
};

absl::StatusOr<CheckedFile> CheckFile(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(const Bytes bytes, OpenRecordFile(path));
  CheckedFile file;
  TOCO_RETURN_IF_ERROR(ScanRecords(
      bytes, {.record =
                  [&](uint64_t /*offset*/, std::string_view /*data*/) {
                    ++file.records;
                    return absl::OkStatus();
                  },
              .gap =
                  [&](const RecordGap& gap) {
                    file.gaps.push_back(gap);
                    return absl::OkStatus();
                  }}));
  return file;
}

std::string CheckAsJson(const std::string& path, const CheckedFile& file) {
  std::string json =
      fmt::format(R"({{"path":{},"status":"{}","records":{},"gaps":)",
                  JsonString(path), file.verdict(), file.records);
  AppendJsonList("[]", file.gaps, json, [&](const RecordGap& gap) {
    json += fmt::format(R"({{"offset":{},"bytes":{},"cause":"{}"}})",
                        gap.offset, gap.size, gap.CauseName());
  });
  return json + "}\n";
}

std::string CheckAsText(const std::string& path, const CheckedFile& file) {
  const std::string name = EscapeForTerminal(path);
  std::string text;
  for (const RecordGap& gap : file.gaps)
    text += fmt::format("{}: {}\n", name, gap.Describe());
  return text + fmt::format("{}: {}{}\n", name,
                            Plural(file.records, "whole record"),
                            file.verdict() == "damaged"
                                ? "; TensorBoard stops at the first fault, so "
                                  "run `toco-summary repair`"
                                : "");
}

absl::StatusOr<ExitStatus> CheckFiles(const CheckFlags& flags) {
  std::string text;
  ExitStatus result = ExitStatus::kOk;
  for (const std::string& path : flags.paths) {
    TOCO_ASSIGN_OR_RETURN(const std::vector<EventFile> found,
                          FindEventFiles(path));
    for (const EventFile& one : found) {
      TOCO_RETURN_IF_ERROR(flags.output.CheckSpares(one.path));
      const absl::StatusOr<CheckedFile> file = CheckFile(one.path);
      if (!file.ok()) {
        Report(MessageOf(file.status()));
        result = ExitStatus::kError;
        continue;
      }
      if (!file->gaps.empty()) result = std::max(result, ExitStatus::kFinding);
      text += flags.output.format() == Format::kJson
                  ? CheckAsJson(one.path, *file)
                  : CheckAsText(one.path, *file);
    }
  }
  return text.empty() ? result : flags.output.Write(text, result);
}

}  // namespace

Action DeclareCheck(Flags& flags) {
  auto values = std::make_shared<CheckFlags>();
  flags
      .Arguments("FILE", values->paths,
                 "Event or TFRecord files, or folders of runs")
      .required = true;
  values->output.Declare(flags, {Format::kTable, Format::kJson});
  return [values] { return CheckFiles(*values); };
}

}  // namespace toco_log::cli
