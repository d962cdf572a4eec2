#include "libtoco_log/audit/row_json.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "libtoco_log/io/json_reader.h"
#include "libtoco_log/io/json_text.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/split.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/text_lines.h"
#include "libtoco_log/model/model.h"

namespace toco_log {
namespace {

// Writes the fields of one object.
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string& json) : json_(json) { json_ += '{'; }
  ObjectWriter(const ObjectWriter&) = delete;
  ObjectWriter& operator=(const ObjectWriter&) = delete;
  ~ObjectWriter() { json_ += '}'; }

  // `key` is one of ours, and needs no escaping.
  std::string& Key(std::string_view key) {
    return json_.append(json_.back() == '{' ? "\"" : ",\"")
        .append(key)
        .append("\":");
  }
  void Text(std::string_view key, std::string_view value) {
    AppendJsonString(value, Key(key));
  }
  void Number(std::string_view key, auto value) {
    Key(key) += std::to_string(value);
  }

 private:
  std::string& json_;
};

void AppendCounts(const std::vector<OpUsage>& ops, OpKind kind,
                  std::string& json) {
  std::vector<std::pair<std::string_view, int64_t>> counts;
  for (const OpUsage& use : ops) {
    if (use.kind != kind) continue;
    if (counts.empty() || counts.back().first != use.op)
      counts.emplace_back(use.op, 0);
    counts.back().second += use.count;
  }
  AppendJsonList("{}", counts, json, [&](const auto& count) {
    AppendJsonString(count.first, json);
    json.append(":").append(std::to_string(count.second));
  });
}

void AppendFindings(const std::vector<Finding>& findings, std::string& json) {
  AppendJsonList("[]", findings, json, [&](const Finding& finding) {
    ObjectWriter object(json);
    object.Text("rule", finding.rule);
    object.Text("op", finding.op);
    object.Text("detail", finding.detail);
    object.Text("message", finding.message);
  });
}

// The functions from here on throw Json::exception for a wrong or missing
// field.

std::vector<Finding> ToFindings(const Json& list) {
  std::vector<Finding> findings;
  for (const Json& finding : list.get_ref<const Json::array_t&>()) {
    findings.push_back({.rule = finding.at("rule"),
                        .op = finding.at("op"),
                        .detail = finding.value("detail", ""),
                        .message = finding.at("message")});
  }
  return findings;
}

// The library's own conversion would round, or wrap around.
template <typename Number>
absl::StatusOr<Number> WholeNumberAt(const Json& object, const char* key) {
  if (const auto number = ParseNumber<Number>(object.at(key).dump()))
    return *number;
  return InvalidError("'{}' is not a whole number in its range", key);
}

absl::StatusOr<AuditRow> ToRow(const Json& json) {
  AuditRow row;
  row.path = json.at("path");
  row.member = json.at("member");
  row.error = json.at("error");
  row.format = json.at("format");
  row.model_hash = json.at("model_hash");
  TOCO_ASSIGN_OR_RETURN(row.model_size,
                        WholeNumberAt<int32_t>(json, "model_size"));
  TOCO_ASSIGN_OR_RETURN(row.bytes, WholeNumberAt<uint64_t>(json, "bytes"));
  row.min_runtime = json.at("min_runtime");
  row.stored_min_runtime = json.at("stored_min_runtime");
  row.findings = ToFindings(json.at("findings"));
  row.known_findings = ToFindings(json.at("known_findings"));
  row.not_checked = json.at("not_checked");
  for (const Json& use : json.at("ops").get_ref<const Json::array_t&>()) {
    const std::optional<OpKind> kind =
        OpKindNamed(use.at("kind").get<std::string>());
    if (!kind) return InvalidError("an op is of an unknown kind");
    TOCO_ASSIGN_OR_RETURN(const auto version,
                          WholeNumberAt<int32_t>(use, "version"));
    TOCO_ASSIGN_OR_RETURN(const auto count,
                          WholeNumberAt<int32_t>(use, "count"));
    row.ops.push_back({.op = use.at("op"),
                       .kind = *kind,
                       .version = version,
                       .count = count});
  }
  if (!row.member.empty() && !row.path.ends_with('!' + row.member)) {
    return InvalidError("its path does not end in its member");
  }
  return row;
}

absl::StatusOr<AuditRow> ParseRow(std::string_view line) {
  TOCO_ASSIGN_OR_RETURN(const Json json, ParseJson(line));
  try {
    return ToRow(json);
  } catch (const Json::exception& error) {
    return InvalidError("{}", SplitOnce(error.what(), ' ').second);
  }
}

}  // namespace

void AppendRowJson(const AuditRow& row, std::string& json) {
  {
    ObjectWriter object(json);
    object.Text("path", row.path);
    object.Text("member", row.member);
    object.Text("format", row.format);
    object.Text("model_hash", row.model_hash);
    object.Number("model_size", row.model_size);
    object.Number("bytes", row.bytes);
    AppendCounts(row.ops, OpKind::kBuiltIn, object.Key("built_in_ops"));
    AppendCounts(row.ops, OpKind::kCustom, object.Key("custom_ops"));
    AppendCounts(row.ops, OpKind::kSelect, object.Key("select_ops"));
    AppendJsonList("[]", row.ops, object.Key("ops"), [&](const OpUsage& use) {
      ObjectWriter entry(json);
      entry.Text("op", use.op);
      entry.Text("kind", OpKindName(use.kind));
      entry.Number("version", use.version);
      entry.Number("count", use.count);
    });
    object.Text("min_runtime", row.min_runtime);
    object.Text("stored_min_runtime", row.stored_min_runtime);
    AppendFindings(row.findings, object.Key("findings"));
    AppendFindings(row.known_findings, object.Key("known_findings"));
    AppendJsonStrings(row.not_checked, object.Key("not_checked"));
    object.Text("error", row.error);
  }
  json += '\n';
}

absl::Status ReadRows(const std::string& path,
                      const std::function<void(AuditRow)>& visit) {
  return ForEachLine(path, [&](std::string_view line) {
    TOCO_ASSIGN_OR_RETURN(
        AuditRow row,
        WithContext("not a whole row of --format jsonl", ParseRow(line)));
    visit(std::move(row));
    return absl::OkStatus();
  });
}

absl::StatusOr<std::vector<AuditRow>> MergeRows(
    const std::vector<std::string>& paths) {
  std::vector<AuditRow> rows;
  // What each result says of each file, as a bundle may repeat a member's name.
  std::map<std::string, std::string> text_by_file;
  for (const std::string& path : paths) {
    std::map<std::string, std::string> own;
    TOCO_RETURN_IF_ERROR(ReadRows(path, [&](AuditRow row) {
      const std::string file(row.file());
      AppendRowJson(row, own[file]);
      if (!text_by_file.contains(file)) rows.push_back(std::move(row));
    }));
    text_by_file.merge(own);
    for (const auto& [file, text] : own) {
      if (text_by_file[file] == text) continue;
      return InvalidError("{}: an earlier result says something else of {}",
                          path, file);
    }
  }
  std::ranges::stable_sort(rows, {}, &AuditRow::file);
  return rows;
}

}  // namespace toco_log
