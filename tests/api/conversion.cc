// Pins the public headers in libtoco_log/conversion/; see pin.h.

#include "pin.h"

#include "libtoco_log/conversion/conversion_log.h"

PIN_HEADER(ConversionLog) {
  PIN_ENUM(HashKind, 0, kSha256, kGraph, kNone);
  PIN_STRUCT(LogOptions, FIELD(hash, HashKind), FIELD(op_naming, OpNaming),
             FIELD(tflite_version, optional<string>),
             FIELD(sanitized_errors, string),
             FIELD(progress, ProgressCallback));
  PIN_FUNCTION(
      MakeConversionLog, (Lvalue<LoadedModel>()),
      absl::StatusOr<TocoConversionLog>(const LoadedModel&, const LogOptions&));
  PIN_FUNCTION(MakeFailureLog, (),
               absl::StatusOr<TocoConversionLog>(const LogOptions&));
  using Counts = std::map<string, int32_t>;
  PIN_STRUCT(OpCounts, FIELD(built_in, Counts), FIELD(custom, Counts),
             FIELD(select, Counts));
  PIN_FUNCTION(CountOps, (Lvalue<Model>()), OpCounts(const Model&, OpNaming));
  PIN_STRUCT(TensorTypes, FIELD(inputs, Strings), FIELD(outputs, Strings));
  PIN_FUNCTION(GetTensorTypes, (Lvalue<Model>()), TensorTypes(const Model&));
  PIN_FUNCTION(GetOsVersion, (), string());
  PIN_FUNCTION(GetModelHash, (Lvalue<LoadedModel>(), HashKind::kGraph),
               string(const LoadedModel&, HashKind, const ProgressCallback&));
}

#include "libtoco_log/conversion/converter_run.h"

PIN_HEADER(ConverterRun) {
  PIN_STRUCT(ConverterRun, FIELD(exit_status, int), FIELD(result, ModelOrLog),
             FIELD(notes, Strings));
  PIN_FUNCTION(
      RunConverter, ({"command"}, "path"),
      absl::StatusOr<ConverterRun>(const Strings&, const optional<string>&,
                                   const LoadOptions&, const ConverterOptions&));
}

#include "libtoco_log/conversion/diff.h"

PIN_HEADER(Diff) {
  PIN_FUNCTION(Diff, (Lvalue<ModelOrLog>(), Lvalue<ModelOrLog>()),
               absl::StatusOr<ModelDiff>(const ModelOrLog&, const ModelOrLog&));
}

#include "libtoco_log/conversion/log_reader.h"

PIN_HEADER(LogReader) {
  using Result = absl::StatusOr<TocoConversionLog>;
  PIN_FUNCTION(ParseConversionLog, ("bytes"), Result(string_view));
  PIN_FUNCTION(ReadConversionLog, ("path"), Result(const string&));
  PIN_FUNCTION(ReadConversionLog, (Rvalue<InputFile>()), Result(InputFile));
  PIN_FUNCTION(LooksCutShort, (Lvalue<TocoConversionLog>()),
               bool(const TocoConversionLog&));
}

#include "libtoco_log/conversion/log_writer.h"

PIN_HEADER(LogWriter) {
  PIN_FUNCTION(EncodeConversionLog,
               (Lvalue<TocoConversionLog>(), ProtoEncoding::kText),
               absl::StatusOr<string>(const TocoConversionLog&, ProtoEncoding));
}

#include "libtoco_log/conversion/model_or_log.h"

PIN_HEADER(ModelOrLog) {
  PIN_STRUCT(ModelOrLog, FIELD(name, string), FIELD(log, TocoConversionLog),
             FIELD(loaded, optional<LoadedModel>));
  PIN_FUNCTION(WithLog, (Lvalue<LoadedModel>()),
               absl::StatusOr<ModelOrLog>(LoadedModel));
  PIN_FUNCTION(LoadModelOrLog, ("path"),
               absl::StatusOr<ModelOrLog>(const string&, const LoadOptions&));
}

#include "libtoco_log/conversion/model_summary.h"

PIN_HEADER(ModelSummary) {
  PIN_FUNCTION(SummarizeModel, (Lvalue<Model>()), ModelSummary(const Model&));
  PIN_FUNCTION(SummarizeLoadedModel, (Lvalue<LoadedModel>()),
               ModelSummary(const LoadedModel&));
}

#include "libtoco_log/conversion/op_signature.h"

PIN_HEADER(OpSignature) {
  PIN_ENUM(OpNaming, 0, kSchema, kToco);
  PIN_FUNCTION(OpName, (Lvalue<OpType>()), string(const OpType&, OpNaming));
  PIN_FUNCTION(TypeText, (ElementType::kBool), string_view(ElementType));
  PIN_FUNCTION(ShapeText, (Shape{1}), string(const optional<Shape>&));
  PIN_FUNCTION(GetOpNames, (Lvalue<Model>()), Strings(const Model&, OpNaming));
  PIN_FUNCTION(GetOpSignatures, (Lvalue<Model>()),
               Strings(const Model&, OpNaming));
}

#include "libtoco_log/conversion/preflight.h"

PIN_HEADER(Preflight) {
  PIN_STRUCT(KernelNeed, FIELD(subgraph, size_t), FIELD(node, size_t),
             FIELD(kind, OpKind), FIELD(op, string), FIELD(reason, string));
  PIN_FUNCTION(PredictKernels, (Lvalue<Model>()),
               vector<KernelNeed>(const Model&));
  PIN_FUNCTION(RunPreflight, (Lvalue<Model>()),
               absl::StatusOr<Preflight>(const Model&));
}

#include "libtoco_log/conversion/sanitizer.h"

PIN_HEADER(Sanitizer) {
  PIN_STRUCT(SanitizedErrors, FIELD(details, ConversionErrors),
             FIELD(text, string));
  PinConstructor<Sanitizer>();
  PinMovable<Sanitizer>();
  PIN_METHOD(Sanitizer, Feed, ("bytes"), void(string_view));
  PIN_METHOD(Sanitizer, Finish, (), SanitizedErrors() &&);
  PIN_FUNCTION(Sanitize, ("messages"), SanitizedErrors(string_view));
  PIN_FUNCTION(
      SanitizeFile, ("path"),
      absl::StatusOr<SanitizedErrors>(const string&, const ProgressCallback&));
}
