#include "libtoco_log/src/model/search/graph_guess.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/ops/op_definition.h"

namespace toco_log {
namespace {

// Whether a string with this tag is the name of one of TensorFlow's ops.
bool HasOpInWire(std::string_view head, char tag) {
  for (size_t at = head.find(tag); at < head.size() - 1;
       at = head.find(tag, at + 1)) {
    if (IsTensorFlowOp(head.substr(at + 2, static_cast<uint8_t>(head[at + 1]))))
      return true;
  }
  return false;
}

bool HasOpInText(const std::string& text, const char* field) {
  for (size_t at = text.find(field); at != std::string::npos;
       at = text.find(field, at + 1)) {
    const size_t start = text.find_first_of("\"'", at) + 1;
    if (IsTensorFlowOp(
            text.substr(start, text.find_first_of("\"'", start) - start)))
      return true;
  }
  return false;
}

// A node has its op in the field `op`. A meta graph first lists ops by `name`.
bool MentionsTensorFlowOp(std::string_view start, FileKind kind) {
  const std::string_view head = start.substr(0, kFileHeadBytes);
  if (HasOpInWire(head, '\x12') ||
      (kind == FileKind::kMetaGraph && HasOpInWire(head, '\x0a')))
    return true;
  const std::string text = TextAfterComments(start);
  return HasOpInText(text, "op:") ||
         (kind == FileKind::kMetaGraphText && HasOpInText(text, "name:"));
}

// Source code and manuals may quote a graph, but do not start as one does.
bool QuotesGraph(std::string_view start, FileKind kind) {
  if (!IsTextGraphKind(kind)) return false;
  const std::string text = TextAfterComments(start);
  const size_t name_end =
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_ \t\n");
  return name_end == 0 || name_end == std::string::npos ||
         !Contains(std::string_view(":{<"), text[name_end]);
}

bool IsGraphIgnoringNuls(std::string_view head) {
  const std::string text = WithoutNuls(head);
  const FileKind kind = IdentifyFile(text);
  return IsModelKind(kind) && MentionsTensorFlowOp(text, kind);
}

// A checkout or a transfer in text mode puts a CR before each LF.
bool IsGraphWithConvertedLineEnds(std::string_view head, FileKind kind) {
  if (!head.starts_with("\r\n") || IsTextGraphKind(kind)) return false;
  const std::string restored =
      absl::StrReplaceAll(std::string(head), {{"\r\n", "\n"}});
  kind = IdentifyFile(restored);
  return IsModelKind(kind) && !IsTextGraphKind(kind) &&
         (HasOpInWire(restored, '\x12') || HasOpInWire(restored, '\x0a'));
}

bool HasTensorFlowOp(const Model& graph) {
  return !graph.buffers.empty() || !graph.subgraphs.front().inputs.empty() ||
         std::ranges::any_of(graph.op_types, [](const OpType& type) {
           return IsTensorFlowOp(type.name);
         });
}

}  // namespace

absl::StatusOr<std::optional<FileKind>> FindModelKind(const SearchedFile& file,
                                                      FileKind kind,
                                                      NameHint hint) {
  if (kind == FileKind::kTflite) return kind;
  if (kind == FileKind::kTextWithNuls && IsGraphIgnoringNuls(file.head))
    return InvalidError("{}", kNulBytesCause);
  if (IsGraphWithConvertedLineEnds(file.head, kind))
    return DamageError(
        "a binary graph that was damaged by a conversion of line ends; copy it "
        "again as binary, or mark it as binary in .gitattributes");
  // A failed download.
  if (kind == FileKind::kHtml && hint.role == NameHint::Role::kGraph)
    return NotAModelError(kind);
  // A meta graph without its info starts as the other graphs do.
  if (hint.kind == FileKind::kMetaGraph &&
      (kind == FileKind::kSavedModel ||
       (kind == FileKind::kGraphDef && file.head.starts_with('\x12'))))
    kind = FileKind::kMetaGraph;
  Bytes whole;
  std::string_view start = file.head;
  if (kind == FileKind::kText && hint.role != NameHint::Role::kSource &&
      HasLongComment(start)) {
    TOCO_ASSIGN_OR_RETURN(whole, file.open());
    start = whole.view();
    kind = IdentifyFile(start);
  }
  if (!IsModelKind(kind)) return std::nullopt;
  if (hint.role == NameHint::Role::kModel) return kind;
  if (MentionsTensorFlowOp(start, kind) &&
      (hint.role == NameHint::Role::kGraph || !QuotesGraph(start, kind)))
    return kind;

  TOCO_ASSIGN_OR_RETURN(whole, file.open());
  LoadOptions options;
  options.graph.first_if_unsure = true;
  const absl::StatusOr<LoadedModel> graph = ReadModelFile(whole, kind, options);
  const bool is_model =
      graph.ok() && (HasTensorFlowOp(graph->model) ||
                     graph->model.format != ModelFormat::kGraphDef);
  return is_model ? std::optional(kind) : std::nullopt;
}

}  // namespace toco_log
