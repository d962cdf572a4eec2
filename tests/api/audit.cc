// Pins the public headers in libtoco_log/audit/; see pin.h.

#include "pin.h"

#include "libtoco_log/audit/audit.h"

PIN_HEADER(Audit) {
  PIN_STRUCT(AuditOptions, FIELD(policy, Policy), FIELD(hash, HashKind),
             FIELD(jobs, size_t), FIELD(shard, uint64_t),
             FIELD(shard_count, uint64_t), FIELD(logs_folder, optional<string>),
             FIELD(progress, ProgressCallback));
  static_assert(same_as<RowVisitor, std::function<absl::Status(AuditRow)>>);
  PIN_FUNCTION(
      AuditStore, ({"path"}, {}, {}),
      absl::Status(const Strings&, const AuditOptions&, const RowVisitor&));
}

#include "libtoco_log/audit/audit_row.h"

PIN_HEADER(AuditRow) {
  PIN_STRUCT(Finding, FIELD(rule, string), FIELD(op, string),
             FIELD(detail, string), FIELD(message, string));
  PIN_STRUCT(OpUsage, FIELD(op, string), FIELD(kind, OpKind),
             FIELD(version, int32_t), FIELD(count, int64_t));
  static_assert(std::totally_ordered<OpUsage>);
  PIN_METHOD(OpUsage, operator<=>, (Lvalue<OpUsage>()),
             std::strong_ordering(const OpUsage&) const);
  PIN_STRUCT(
      AuditRow, FIELD(path, string), FIELD(member, string),
      FIELD(error, string), FIELD(format, string), FIELD(model_hash, string),
      FIELD(model_size, int64_t), FIELD(bytes, uint64_t),
      FIELD(ops, vector<OpUsage>), FIELD(min_runtime, string),
      FIELD(stored_min_runtime, string), FIELD(findings, vector<Finding>),
      FIELD(known_findings, vector<Finding>), FIELD(not_checked, Strings));
  PIN_METHOD(AuditRow, file, (), string_view() const);
}

#include "libtoco_log/audit/ci_formats.h"

PIN_HEADER(CiFormats) {
  PIN_FUNCTION(CsvHeader, (), string());
  PIN_FUNCTION(AppendRowCsv, (Lvalue<AuditRow>(), Lvalue<string>()),
               void(const AuditRow&, string&));
  PIN_FUNCTION(RenderSarif, (Lvalue<vector<AuditRow>>()),
               string(std::span<const AuditRow>));
  PIN_FUNCTION(RenderJunit, (Lvalue<vector<AuditRow>>()),
               string(std::span<const AuditRow>));
}

#include "libtoco_log/audit/kernels.h"

PIN_HEADER(Kernels) {
  PIN_ENUM(Target, 0, kLiteRt, kMicro);
  PIN_FUNCTION(TargetName, (Target::kMicro), string_view(Target));
  PIN_FUNCTION(FindKernel, (Target::kMicro, {"ADD", OpKind::kBuiltIn, 1, 1}),
               absl::StatusOr<string_view>(Target, const OpUsage&));
}

#include "libtoco_log/audit/policy.h"

PIN_HEADER(Policy) {
  PIN_STRUCT(Policy, FIELD(max_runtime, optional<string>),
             FIELD(target, optional<Target>), FIELD(no_select_ops, bool),
             FIELD(no_custom_ops, bool), FIELD(allow_op, Strings),
             FIELD(deny_op, Strings), FIELD(deny_unsafe, bool),
             FIELD(max_bytes, optional<uint64_t>),
             FIELD(max_ops, optional<uint64_t>), FIELD(no_dynamic_shapes, bool),
             FIELD(allow_type, vector<ElementType>),
             FIELD(baseline, optional<string>));
  PIN_METHOD(Policy, operator==, (Lvalue<Policy>()), bool(const Policy&) const);
  PIN_ENUM(PolicySetting::Form, 0, kSwitch, kText, kAmount, kList);
  PIN_STRUCT(PolicySetting, FIELD(name, string_view),
             FIELD(form, PolicySetting::Form), FIELD(value_name, string_view),
             FIELD(help, string_view),
             FIELD(set, absl::Status(*)(string_view, Policy&)));
  PIN_FUNCTION(PolicySettings, (), std::span<const PolicySetting>());
  PIN_FUNCTION(ReadPolicy, ("path", Lvalue<Policy>()),
               absl::Status(const string&, Policy&));
}

#include "libtoco_log/audit/resolver.h"

PIN_HEADER(Resolver) {
  PIN_STRUCT(ResolverOptions, FIELD(target, Target), FIELD(name, string),
             FIELD(own_ops, Strings));
  PIN_STRUCT(Resolver, FIELD(header, string), FIELD(missing, Strings));
  PIN_FUNCTION(
      MakeResolver, (Lvalue<vector<OpUsage>>(), {}),
      absl::StatusOr<Resolver>(vector<OpUsage>, const ResolverOptions&));
}

#include "libtoco_log/audit/row_json.h"

PIN_HEADER(RowJson) {
  PIN_FUNCTION(AppendRowJson, (Lvalue<AuditRow>(), Lvalue<string>()),
               void(const AuditRow&, string&));
  PIN_FUNCTION(
      ReadRows, ("path", [](const AuditRow&) {}),
      absl::Status(const string&, const std::function<void(AuditRow)>&, const std::function<void(AuditRow)>&));
  PIN_FUNCTION(MergeRows, ({"path"}),
               absl::StatusOr<vector<AuditRow>>(const Strings&));
}
