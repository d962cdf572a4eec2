#include "apps/toco-audit/store_flags.h"

#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/store/path_globs.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/model/search/output_guard.h"

namespace toco_log::cli {
namespace {

absl::Status ReadList(const std::string& path, bool has_nulls,
                      std::vector<std::string>& paths) {
  return (has_nulls ? ForEachRecord : ForEachLine)(
      path, [&](std::string_view line) {
        std::string& name = paths.emplace_back(line);
        if (has_nulls || access(name.c_str(), F_OK) == 0)
          return absl::OkStatus();
        // Spreadsheets and "Copy as path" add quotes, and editors leave blanks.
        name.erase(name.find_last_not_of(" \t") + 1)
            .erase(0, name.find_first_not_of(" \t"));
        if (name.size() > 2 && name.front() == '"' && name.back() == '"') {
          name = name.substr(1, name.size() - 2);
        }
        return absl::OkStatus();
      });
}

}  // namespace

void StoreFlags::Declare(Flags& flags) {
  flags.Arguments("PATH", paths, "Models, bundles, and folders to search")
      .names_input = false;  // A glob may match an earlier output file.
  flags.Text("--files-from", "FILE", list_path,
             "Read more paths from FILE, one per line");
  flags.Switch("--null", list_has_nulls,
               "Paths in --files-from end in NUL, as with find -print0");
  flags.RepeatedText(
      "--exclude", "GLOB", exclude,
      "Skip the paths that match, from here or from a PATH. It may be "
      "repeated");
  jobs.Declare(flags);
}

absl::Status StoreFlags::Audit(AuditOptions options,
                               const std::vector<Output>& outputs,
                               const RowVisitor& visit) const {
  if (paths.empty() && !list_path)
    return InvalidError("no path was given; see 'toco-audit --help'");
  if (list_has_nulls && !list_path)
    return InvalidError("--null needs --files-from");
  TOCO_ASSIGN_OR_RETURN(options.jobs, jobs.Count());
  std::vector<std::string> all = paths;
  if (list_path) {
    const absl::Status listed = ReadList(*list_path, list_has_nulls, all);
    if (MessageOf(listed).ends_with(kNulBytesCause))
      return InvalidError("{}; for find -print0, pass --null",
                          MessageOf(listed));
    TOCO_RETURN_IF_ERROR(listed);
  }
  for (const std::string& glob : exclude) {
    if (glob.empty()) return InvalidError("--exclude: the glob is empty");
    AddPathGlob(".", glob, options.policy.exclude);
    for (const std::string& path : paths) {
      if (IsFolder(path)) AddPathGlob(path, glob, options.policy.exclude);
    }
  }
  options.progress = ProgressLine("Files read:", FormatCount);
  for (const Output& output : outputs) {
    TOCO_RETURN_IF_ERROR(EnsureOutputIsNotModel(output.path()));
    // No progress line is needed while rows stream to the terminal.
    if (output.IsStreamed() && output.path() == "-" &&
        isatty(STDOUT_FILENO) != 0)
      options.progress = nullptr;
  }
  return AuditStore(all, options, visit);
}

absl::StatusOr<std::vector<OpUsage>> StoreFlags::GatherOps(
    const Output& output, bool takes_graphs, const Policy& policy,
    const std::function<void(const AuditRow&)>& inspect) const {
  AuditOptions options;
  options.policy = policy;
  options.hash = HashKind::kNone;
  options.on_skipped = [](const SkippedPath& skipped) {
    if (skipped.cause == SkippedPath::Cause::kUnreadFormat)
      Warn(skipped.path + ": its format is not read, so its ops are left out");
  };
  std::set<OpUsage> ops;
  TOCO_RETURN_IF_ERROR(Audit(options, {output}, [&](AuditRow row) {
    if (!row.error.empty()) return InvalidError("{}: {}", row.path, row.error);
    if (IsGraphFormat(row.format)) {
      if (!takes_graphs)
        return InvalidError("{}: a TensorFlow graph; convert it first",
                            row.path);
      Warn(row.path + ": a TensorFlow graph, so its ops are a prediction");
    }
    if (inspect) inspect(row);
    // Micro looks up only the ops that run.
    if (std::ranges::count(policy.targets, Target::kLiteRt) > 0)
      ops.insert(row.unused_ops.begin(), row.unused_ops.end());
    for (OpUsage& use : row.ops) {
      use.count = 0;
      ops.insert(std::move(use));
    }
    return absl::OkStatus();
  }));
  return std::vector(ops.begin(), ops.end());
}

}  // namespace toco_log::cli
