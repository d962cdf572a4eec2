#include "libtoco_log/audit/row_json.h"

#include <cstdint>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/audit/outputs/row_totals.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/io/text/fast_json.h"
#include "libtoco_log/src/io/text/text_lines.h"

namespace toco_log {
namespace {

bool IsEndOfEmptyShard(const AuditRow& row) {
  return row.shard_end && row.shard_end->rows == 0;
}

void WriteShardFields(const AuditRow& row, JsonObjectWriter& object) {
  if (!row.shard.empty()) object.Text("shard", row.shard);
  if (!row.store.empty()) object.Text("store", row.store);
  if (row.shard_row) object.Number("shard_row", *row.shard_row);
  if (!row.shard_end) return;
  JsonObjectWriter end(object.Key("shard_end"));
  end.Number("rows", row.shard_end->rows);
  end.Text("policy", row.shard_end->policy);
  end.Text("files", row.shard_end->files);
}

void WriteFields(const AuditRow& row, std::string& json) {
  JsonObjectWriter object(json);
  if (IsEndOfEmptyShard(row)) {
    WriteShardFields(row, object);
    return;
  }
  object.Text("path", row.path);
  object.Text("member", row.member);
  object.Text("format", row.format);
  object.Text("model_hash", row.model_hash);
  object.Number("model_size", row.model_size);
  object.Number("bytes", row.bytes);
  for (const auto& [key, kind] : {std::pair("built_in_ops", OpKind::kBuiltIn),
                                  {"custom_ops", OpKind::kCustom},
                                  {"select_ops", OpKind::kSelect}}) {
    JsonObjectWriter counts(object.Key(key));
    for (const auto& [op, count] : CountOpsOfKind(row, kind))
      counts.EscapedKey(op) += std::to_string(count);
  }
  const auto write_op = [&](const OpUsage& use) {
    JsonObjectWriter entry(json);
    entry.Text("op", use.op);
    entry.Text("kind", OpKindName(use.kind));
    entry.Number("version", use.version);
    entry.Number("count", use.count);
  };
  object.List("ops", row.ops, write_op);
  if (!row.unused_ops.empty())
    object.List("unused_ops", row.unused_ops, write_op);
  object.Text("min_runtime", row.min_runtime);
  object.Text("stored_min_runtime", row.stored_min_runtime);
  const auto write_finding = [&](const Finding& finding) {
    JsonObjectWriter entry(json);
    entry.Text("rule", finding.rule);
    entry.Text("op", finding.op);
    entry.Text("detail", finding.detail);
    entry.Text("message", finding.message);
    if (!finding.waiver_reason.empty())
      entry.Text("reason", finding.waiver_reason);
  };
  object.List("findings", row.findings, write_finding);
  object.List("known_findings", row.known_findings, write_finding);
  if (!row.waived_findings.empty())
    object.List("waived_findings", row.waived_findings, write_finding);
  const auto write_text = [&](const auto& text) {
    AppendJsonString(text, json);
  };
  object.List("not_checked", row.not_checked, write_text);
  if (row.arena_bytes) object.Number("arena_bytes", *row.arena_bytes);
  if (row.macs) object.Number("macs", *row.macs);
  if (row.bundle_bytes) object.Number("bundle_bytes", *row.bundle_bytes);
  if (!row.policy.empty()) object.List("policy", row.policy, write_text);
  WriteShardFields(row, object);
  object.Text("error", row.error);
}

// The functions from here on throw Json::exception for a wrong or missing
// field.

std::vector<Finding> ToFindings(const Json& list) {
  std::vector<Finding> findings;
  for (const Json& finding : list.get_ref<const Json::array_t&>()) {
    findings.push_back({.rule = finding.at("rule"),
                        .op = finding.at("op"),
                        .detail = finding.value("detail", ""),
                        .message = finding.at("message"),
                        .waiver_reason = finding.value("reason", "")});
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

absl::StatusOr<std::vector<OpUsage>> ToOps(const Json& list) {
  std::vector<OpUsage> ops;
  for (const Json& use : list.get_ref<const Json::array_t&>()) {
    const auto kind = OpKindNamed(use.at("kind").get<std::string>());
    if (!kind) return InvalidError("an op is of an unknown kind");
    OpUsage& op = ops.emplace_back();
    op.kind = *kind;
    TOCO_ASSIGN_OR_RETURN(op.version, WholeNumberAt<int32_t>(use, "version"));
    TOCO_ASSIGN_OR_RETURN(op.count, WholeNumberAt<int32_t>(use, "count"));
    op.op = use.at("op");
  }
  return ops;
}

absl::StatusOr<AuditRow> ToRow(const Json& json) {
  AuditRow row;
  row.shard = json.value("shard", "");
  row.store = json.value("store", "");
  if (json.contains("shard_end")) {
    const Json& end = json.at("shard_end");
    row.shard_end = {.policy = end.at("policy"), .files = end.at("files")};
    TOCO_ASSIGN_OR_RETURN(row.shard_end->rows,
                          WholeNumberAt<uint64_t>(end, "rows"));
    if (row.shard_end->rows == 0) return row;
  }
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
  TOCO_ASSIGN_OR_RETURN(row.ops, ToOps(json.at("ops")));
  TOCO_ASSIGN_OR_RETURN(row.unused_ops,
                        ToOps(json.value("unused_ops", Json::array())));
  row.waived_findings =
      ToFindings(json.value("waived_findings", Json::array()));
  row.policy = json.value("policy", std::vector<std::string>());
  for (const auto& [key, number] : {std::pair("arena_bytes", &row.arena_bytes),
                                    {"macs", &row.macs},
                                    {"bundle_bytes", &row.bundle_bytes},
                                    {"shard_row", &row.shard_row}}) {
    if (!json.contains(key)) continue;
    TOCO_ASSIGN_OR_RETURN(*number, WholeNumberAt<uint64_t>(json, key));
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
  WriteFields(row, json);
  json += '\n';
}

absl::Status ReadRows(const std::string& path,
                      const std::function<void(AuditRow)>& visit,
                      const std::function<void(AuditRow)>& on_empty_shard) {
  return ForEachLine(path, [&](std::string_view line) {
    TOCO_ASSIGN_OR_RETURN(
        AuditRow row,
        WithContext("not a whole row of a jsonl result", ParseRow(line)));
    const auto& visitor = IsEndOfEmptyShard(row) ? on_empty_shard : visit;
    if (visitor) visitor(std::move(row));
    return absl::OkStatus();
  });
}

}  // namespace toco_log
