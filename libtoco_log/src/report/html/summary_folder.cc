#include "libtoco_log/report/summary_folder.h"

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>

#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/log_writer.h"
#include "libtoco_log/src/conversion/wrap/folder_files.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/model/search/output_guard.h"
#include "libtoco_log/src/report/dot/dot.h"
#include "libtoco_log/src/report/html/privacy.h"
#include "libtoco_log/src/report/html/report_page.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {
namespace {

using Path = std::filesystem::path;

struct SideFiles {
  const char* log;
  const char* dot;
};

constexpr SideFiles kBefore = {kBeforeLogFile, kBeforeGraphFile};
constexpr SideFiles kAfter = {kAfterLogFile, kAfterGraphFile};

bool Exists(const Path& path) { return access(path.c_str(), F_OK) == 0; }

absl::StatusOr<Conversion::Side> ReadSide(const Path& folder, SideFiles files) {
  constexpr uint64_t kMaxDotBytes = uint64_t{2} << 30;
  Conversion::Side side;
  TOCO_ASSIGN_OR_RETURN(side.source, LoadModelOrLog(folder / files.log));
  if (!Exists(folder / files.dot)) return side;
  TOCO_ASSIGN_OR_RETURN(const Bytes dot,
                        ReadWholeFile(folder / files.dot, kMaxDotBytes));
  side.dot = DecodeText(dot.view());
  return side;
}

absl::Status WriteSide(const Path& folder, SideFiles files,
                       const ModelOrLog& side, const ReportOptions& options) {
  TOCO_ASSIGN_OR_RETURN(const std::string log,
                        EncodeConversionLog(side.log, ProtoEncoding::kBinary));
  TOCO_RETURN_IF_ERROR(WriteFile(folder / files.log, log));
  Picture picture = side.loaded ? PictureOf(side.loaded->model) : Picture();
  if (options.is_private) RemoveNames(picture);
  return WriteFile(folder / files.dot, ToDot(picture));
}

absl::Status WriteSummary(const Path& folder, const Conversion& conversion,
                          const ReportOptions& options) {
  TOCO_RETURN_IF_ERROR(
      WriteSide(folder, kAfter, conversion.after.source, options));
  if (conversion.before) {
    TOCO_RETURN_IF_ERROR(
        WriteSide(folder, kBefore, conversion.before->source, options));
  }
  return WriteFile(folder / kReportFile, RenderReportPage(conversion, options));
}

}  // namespace

std::vector<std::string> SummaryPaths(const std::string& folder) {
  const Path base = folder;
  return {base / kAfter.log, base / kReportFile, base / kAfter.dot,
          base / kBefore.log, base / kBefore.dot};
}

std::string SummaryReportPath(const std::string& folder) {
  return Path(folder) / kReportFile;
}

std::string RawOutputPath(const std::string& folder) {
  return Path(folder) / kRawOutputFile;
}

bool IsSummaryFolder(const std::string& path) {
  return IsFolder(path) &&
         (Exists(Path(path) / kBefore.log) || Exists(Path(path) / kAfter.log));
}

absl::StatusOr<Conversion> ReadSummaryFolder(const std::string& folder) {
  Conversion conversion;
  if (Exists(Path(folder) / kBefore.log)) {
    TOCO_ASSIGN_OR_RETURN(conversion.before, ReadSide(folder, kBefore));
  }
  if (Exists(Path(folder) / kAfter.log)) {
    TOCO_ASSIGN_OR_RETURN(conversion.after, ReadSide(folder, kAfter));
  } else {
    TOCO_ASSIGN_OR_RETURN(conversion.after.source.log, MakeFailureLog());
    conversion.notes.push_back(
        fmt::format("the converter stopped before it wrote {}", kAfter.log));
  }
  return conversion;
}

absl::Status ClearSummaryFolder(const std::string& folder) {
  TOCO_RETURN_IF_ERROR(MakeFolder(folder));
  if (access(folder.c_str(), W_OK) != 0) return SystemError(folder, errno);
  std::vector<std::string> paths = SummaryPaths(folder);
  paths.push_back(RawOutputPath(folder));
  for (const std::string& path : paths) {
    TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(path));
    TOCO_RETURN_IF_ERROR(EnsureOutputIsNotModel(path));
  }
  for (const std::string& path : paths) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) {
      return SystemError(path, errno);
    }
  }
  return absl::OkStatus();
}

absl::Status WriteSummaryFolder(const std::string& folder,
                                const Conversion& conversion,
                                const ReportOptions& options) {
  // The command may have cleaned its build folder.
  TOCO_RETURN_IF_ERROR(MakeFolder(folder));
  if (!options.is_private) return WriteSummary(folder, conversion, options);
  const PrivateReport shown = HidePrivateDetails(conversion, options);
  return WriteSummary(folder, shown.conversion, shown.options);
}

}  // namespace toco_log
