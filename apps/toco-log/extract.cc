#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-log/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/model/search/output_guard.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log::cli {
namespace {

struct ExtractFlags {
  std::string path;
  std::optional<std::string> name;
  std::string member;
  Output output;
};

// Whether a terminal would only print `content`, and not act on any of it.
bool IsPlainText(std::string_view content) {
  return std::ranges::none_of(content,
                              [](unsigned char byte) {
                                return byte < ' ' && !Contains("\t\n\r", byte);
                              }) &&
         IsValidUtf8(content);
}

absl::StatusOr<ExitStatus> WriteContent(const Bytes& content,
                                        const std::string& path) {
  const bool is_model =
      path != "-" &&
      HoldsAnyModel({.name = "",
                     .head = content.view().substr(0, kFileHeadBytes),
                     .open = [&] { return content; }});
  TOCO_ASSIGN_OR_RETURN(OutputFile file,
                        is_model ? OutputFile::Open(path)
                                 : OpenOutput(path, /*is_binary=*/false));
  if (file.IsTerminal() && !IsPlainText(content.view()))
    return BinaryToTerminalError();
  absl::Status written;
  content.ForEachChunk([&](std::string_view chunk) {
    if (written.ok()) written = file.Write(chunk);
  });
  TOCO_RETURN_IF_ERROR(IgnoreClosedPipe(written));
  TOCO_RETURN_IF_ERROR(IgnoreClosedPipe(std::move(file).Commit()));
  return ExitStatus::kOk;
}

absl::StatusOr<ExitStatus> ListNames(const std::vector<FoundFile>& found,
                                     const std::string& file_name,
                                     const Output& output) {
  std::string names;
  Verdict verdict;
  for (const FoundFile& file : found) {
    if (file.fault.ok()) {
      names += EscapeForTerminal(file.member) + '\n';
      continue;
    }
    verdict.MarkUnread(fmt::format("{}{}{}: {}", file_name,
                                   file.member.empty() ? "" : "!", file.member,
                                   MessageOf(file.fault)));
  }
  ReportReasons(verdict);
  if (names.empty()) return ExitStatusOf(verdict);
  return output.Write(names, verdict);
}

absl::StatusOr<ExitStatus> Extract(const ExtractFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, OpenModel(flags.path));
  SearchedFile file = ToSearchedFile(input, ProgressLine("Read"));
  file.is_named_by_user = true;
  std::vector<FoundFile> found = SearchForMembers(file);
  if (found.empty())
    return InvalidError("{}: no files are packed in it", file.name);
  if (!flags.name) return ListNames(found, file.name, flags.output);
  const std::string name = flags.member.empty()
                               ? *flags.name
                               : flags.member + kMemberSeparator + *flags.name;
  TOCO_ASSIGN_OR_RETURN(
      const Bytes content,
      WithContext(file.name, ExtractMember(std::move(found), name)));
  return WriteContent(content, flags.output.path());
}

}  // namespace

void DeclareExtract(Flags& flags) {
  auto* values = flags.SetAction(Extract);
  flags.RequiredText("MODEL", "", values->path,
                     "A .tflite model, or a bundle, archive or C file");
  flags
      .Text("NAME", "", values->name,
            "The file to write. Without NAME, list the files")
      .names_input = false;
  flags.Text("--member", "NAME", values->member,
             "The model of a bundle that the file is packed with");
  flags.WarnIfIgnored({"--member"}, "without NAME",
                      [values] { return !values->name; });
  values->output.Declare(flags, {Format::kText});
}

}  // namespace toco_log::cli
