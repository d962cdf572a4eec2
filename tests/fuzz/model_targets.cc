#include <algorithm>
#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/diff.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/conversion/log_writer.h"
#include "libtoco_log/conversion/model_or_log.h"
#include "libtoco_log/conversion/model_summary.h"
#include "libtoco_log/conversion/preflight.h"
#include "libtoco_log/device/device_check.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/audit/checks/rules.h"
#include "libtoco_log/src/audit/store/model_finder.h"
#include "libtoco_log/src/audit/store/store_walk.h"
#include "libtoco_log/src/device/kernels.h"
#include "libtoco_log/src/firmware/packer.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/model/exposure/keras_metadata.h"
#include "libtoco_log/src/model/graph_hash.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/tflite/source_arrays.h"
#include "libtoco_log/src/report/text/check_view.h"
#include "libtoco_log/src/report/text/lint_view.h"
#include "libtoco_log/summary/weights.h"
#include "libtoco_log/tensor/element_type.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

Policy EveryRule() {
  return {.max_runtime = "2.1",
          .targets = {Target::kMicro, Target::kLiteRt, Target::kGpu},
          .no_select_ops = true,
          .no_custom_ops = true,
          .allow_op = {"?"},
          .deny_op = {"*", "?"},
          .deny_unsafe = true,
          .max_bytes = 1,
          .max_ops = 1,
          .max_arena = 1,
          .max_macs = 1,
          .no_dynamic_shapes = true,
          .lint = true,
          .allow_type = {ElementType::kInt8},
          .no_unread_models = true};
}

void RequirePackable(const LoadedModel& loaded) {
  const absl::StatusOr<Model> packed =
      ReadTflite(Bytes(PackModel(loaded, /*keep_names=*/false).bytes));
  Require(
      absl::IsResourceExhausted(packed.status()) ||
          (packed.ok() && GraphHashHex(*packed) == GraphHashHex(loaded.model)),
      "packing keeps the graph");
}

void UseModel(const LoadedModel& loaded) {
  Require(EncodeProto(SummarizeLoadedModel(loaded), ProtoEncoding::kJson).ok(),
          "a summary can be written");
  GetModelHash(loaded, HashKind::kGraph);
  RunPreflight(loaded.model).IgnoreError();
  AuditRow row;
  const bool is_judged = AuditModel(EveryRule(), loaded, row).ok();
  const auto is_denial = [](const Finding& one) {
    return one.rule == "deny-op";
  };
  Require(!is_judged || std::ranges::any_of(row.findings, is_denial) ==
                            (row.model_size > 0),
          "the rules see every op");
  std::string json;
  AppendRowJson(row, json);
  Require(Json::accept(json), "a row is valid JSON");
  if (!IsGraph(loaded.model)) RequirePackable(loaded);
  for (const Target target : kTargets) {
    const absl::StatusOr<DeviceCheck> check =
        CheckDevice(loaded, {.target = target, .max_arena = 1024});
    Require(check.ok() != IsGraph(loaded.model),
            "every .tflite gets a verdict");
    if (check.ok())
      Require(Json::accept(
                  ChecksAsJson(std::vector<ModelChecks>{{"", {*check}, {}}})),
              "a check is valid JSON");
  }
  if (absl::StatusOr<Lint> lint = LintModel(loaded); lint.ok())
    Require(Json::accept(
                LintsAsJson(std::vector<ModelLint>{{"", *std::move(lint)}})),
            "a lint is valid JSON");
  ForEachWeight(loaded, {}, [](const Weight& /*weight*/) {}).IgnoreError();

  const absl::StatusOr<ModelOrLog> side = WithLog(loaded);
  if (!side.ok()) return;
  const absl::StatusOr<ModelDiff> diff = Diff(*side, *side);
  Require(!diff.ok() || !diff->different(), "a model equals itself");
  const absl::StatusOr<std::string> text =
      EncodeConversionLog(side->log, ProtoEncoding::kText);
  Require(text.ok() && ParseConversionLog(*text).ok(), "a log reads back");
}

// The row that the rules about ops give, or the error.
std::string JudgeOps(const absl::StatusOr<LoadedModel>& loaded) {
  if (!loaded.ok()) return loaded.status().ToString();
  const Policy policy = {.max_runtime = "1.5",
                         .no_select_ops = true,
                         .no_custom_ops = true,
                         .max_ops = 1};
  AuditRow row;
  std::string text = AuditModel(policy, *loaded, row).ToString();
  AppendRowJson(row, text);
  return text;
}

void FuzzModelFile(std::string_view bytes) {
  const MemoryFile file(bytes);
  Candidate candidate;
  candidate.path = file.path();
  candidate.is_named = true;
  FindModels(candidate, [](const FoundFile& found) {
    if (found.is_unread()) return;
    const auto loaded = ReadFoundModel(found, TfliteDetail::kAll);
    if (loaded.ok()) UseModel(*loaded);
    Require(absl::IsResourceExhausted(loaded.status()) ||
                JudgeOps(loaded) ==
                    JudgeOps(ReadFoundModel(found, TfliteDetail::kOpsAndTypes)),
            "the rules about ops need only ops and types");
  });
  absl::StatusOr<InputFile> input = InputFile::Open(file.path());
  if (!input.ok()) return;
  for (const FoundFile& member : SearchForMembers(ToSearchedFile(*input))) {
    if (member.fault.ok()) member.open().IgnoreError();
  }
}

void FuzzBundle(std::string_view bytes) {
  using enum FileKind;
  const FileKind kind = IdentifyFile(bytes);
  if (kind == kZip || kind == kTar || kind == kCompressed) FuzzModelFile(bytes);
}

void CheckSourceArrays(std::string_view bytes, SourceLanguage language) {
  const auto arrays =
      OpenSourceArrays(Bytes(std::string(bytes)), language, /*max_members=*/20);
  for (size_t index = 0; arrays.ok() && index < (*arrays)->members().size();
       ++index) {
    const absl::StatusOr<Bytes> whole = (*arrays)->Open(index);
    if (!whole.ok()) continue;
    const std::string_view content = whole->view();
    if ((*arrays)->members()[index].is_model) {
      Require(IdentifyFile(content) == FileKind::kTflite,
              "an array that is listed as a model holds one");
    } else {
      Require(content.starts_with("PK\3\4") ||
                  DetectCompression(content) != Compression::kNone ||
                  content.starts_with("LITERTLM"),
              "any other array that is listed starts as an archive");
    }
    const absl::StatusOr<Bytes> start =
        (*arrays)->Peek(index, PieceSize(bytes));
    Require(start.ok() && content.starts_with(start->view()),
            "a peek gives the start");
  }
}

void FuzzSourceArrays(std::string_view bytes) {
  using enum SourceLanguage;
  for (const SourceLanguage language : {kC, kRust, kPython})
    CheckSourceArrays(bytes, language);
}

void FuzzFirmware(std::string_view bytes) {
  const auto open = [&] { return Bytes(std::string(bytes)); };
  for (const FoundFile& found : SearchForModels({.name = "firmware.bin",
                                .head = bytes.substr(0, kFileHeadBytes),
                                .open = open})) {
    if (!found.fault.ok() || !found.member.starts_with("offset_")) continue;
    if (const auto loaded = ReadFoundFile(found, {}); loaded.ok())
      UseModel(*loaded);
  }
}

void FuzzGraph(std::string_view bytes) {
  LoadOptions options;
  options.keep_weights = true;
  options.graph.first_if_unsure = true;
  options.graph.all_nodes = bytes.size() % 2 == 0;
  if (const auto loaded = LoadModel(MemoryFile(bytes).path(), options);
      loaded.ok())
    UseModel(*loaded);
}

void FuzzKerasMetadata(std::string_view bytes) {
  ExposedOps exposed;
  AddKerasLambda(bytes, exposed).IgnoreError();
  AddKerasLambdas(
      [&](std::string_view /*name*/) { return Bytes(std::string(bytes)); },
      exposed)
      .IgnoreError();
}

void FuzzLiteRtLm(std::string_view bytes) {
  if (IdentifyFile(bytes) == FileKind::kLiteRtLm) FuzzModelFile(bytes);
}

void FuzzTflite(std::string_view bytes) {
  if (IdentifyFile(bytes) == FileKind::kTflite) FuzzModelFile(bytes);
}

}  // namespace

std::span<const FuzzTarget> ModelTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"bundle", FuzzBundle},
      {"firmware", FuzzFirmware},
      {"graph", FuzzGraph},
      {"keras_metadata", FuzzKerasMetadata},
      {"litertlm", FuzzLiteRtLm},
      {"source_arrays", FuzzSourceArrays},
      {"tflite", FuzzTflite},
  });
  return kTargets;
}

}  // namespace toco_log::test
