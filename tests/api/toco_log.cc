// Uses toco_log::toco_log as the manual shows.

#include <string>
#include <utility>
#include <vector>

#include "expect.h"
#include "libtoco_log/audit/audit.h"
#include "libtoco_log/audit/ci_formats.h"
#include "libtoco_log/audit/resolver.h"
#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/converter_run.h"
#include "libtoco_log/conversion/diff.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/conversion/log_writer.h"
#include "libtoco_log/conversion/model_summary.h"
#include "libtoco_log/conversion/preflight.h"
#include "libtoco_log/conversion/sanitizer.h"
#include "libtoco_log/device/device_check.h"
#include "libtoco_log/io/mapping_guard.h"
#include "libtoco_log/model/graph_reader.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/report/conversion_report.h"
#include "libtoco_log/report/summary_folder.h"

namespace toco_log {
namespace {

void UseModels(const std::string& data) {
  const LoadedModel loaded = ValueOf(LoadModel(data + "/sample.tflite"));
  const Model model = ValueOf(ReadTflite(loaded.file));
  Expect(*model.subgraphs[0].operators[0].FindOption<int64_t>("stride_w") > 0);
  Expect(GetOpNames(model).front() == "CONV_2D");
  Expect(Has(GetOpSignatures(model).front(), "NAME:CONV_2D"));
  Expect(CountOps(model).select.at("Erf") == 1);
  Expect(GetTensorTypes(model).inputs.front() == "float");
  Expect(SummarizeModel(model).model_size() == 6);
  Expect(SummarizeLoadedModel(loaded).model_size() == 6);
  const DeviceCheck check = ValueOf(CheckDevice(loaded, {Target::kMicro}));
  Expect(check.verdict().outcome() == Verdict::Outcome::kFailed);

  const LoadedModel erf =
      ValueOf(LoadModel(data + "/../fuzz/inputs/graph/erf.pb"));
  const Model graph = ValueOf(ReadGraph(erf.file, erf.model.format));
  Expect(PredictKernels(graph).front().op == "Erf");
  Expect(!VerdictOf(ValueOf(RunPreflight(graph))).passed());
  Expect(GuardMappedReads([] { return absl::AbortedError(""); }).code() ==
         absl::StatusCode::kAborted);
}

void UseLogs(const std::string& data) {
  const LoadedModel loaded = ValueOf(LoadModel(data + "/sample.tflite"));
  const TocoConversionLog log = ValueOf(MakeConversionLog(loaded));
  Expect(log.model_hash() == GetModelHash(loaded, HashKind::kSha256));
  Expect(log.os_version() == GetOsVersion());
  const std::string json =
      ValueOf(EncodeConversionLog(log, ProtoEncoding::kJson));
  Expect(ValueOf(ParseConversionLog(json)).model_size() == 6);
  Expect(!ValueOf(MakeFailureLog()).toco_err_logs().empty());

  Expect(ValueOf(SanitizeFile(data + "/stored/errors.txt")).details.failed());
  Sanitizer sanitizer;
  sanitizer.Feed("ConverterError: /secret");
  Expect(std::move(sanitizer).Finish().text ==
         Sanitize("ConverterError: /other").text);
}

void UseConversions(const std::string& data) {
  const std::string sample = data + "/sample.tflite";
  const std::string folder = EmptyFolder("conversion");
  const std::string copy = folder + "/copy.tflite";
  Expect(ValueOf(RunConverter({"false"}, copy)).errors.exit_status() == 1);
  Conversion conversion;
  conversion.after.source =
      ValueOf(RunConverter({"cp", sample, copy}, copy)).result;
  Expect(
      !ValueOf(Diff(ValueOf(LoadModelOrLog(sample)), conversion.after.source))
           .different());
  Expect(Has(RenderReport(conversion), "Conversion succeeded"));
  Expect(WriteSummaryFolder(folder, conversion).ok());
  Expect(ValueOf(ReadSummaryFolder(folder)).after.source.log.model_size() == 6);
}

void UseAudits(const std::string& data) {
  AuditOptions options;
  options.policy.no_select_ops = true;
  std::vector<AuditRow> rows;
  const auto add = [&](AuditRow row) {
    rows.push_back(std::move(row));
    return absl::OkStatus();
  };
  Expect(AuditStore({data + "/sample.tflite"}, options, add).ok());
  Expect(rows.size() == 1 && rows[0].findings.at(0).op == "Erf");
  std::string json;
  AppendRowJson(rows[0], json);
  Expect(Has(json, R"("rule":"no-select-ops")"));
  Expect(Has(RenderSarif(rows), "no-select-ops"));
  Expect(ValueOf(MakeResolver(rows[0].ops, {})).missing.size() == 2);
}

}  // namespace
}  // namespace toco_log

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test.
int main(int argc, char** argv) {
  Expect(argc == 2);
  const std::string data = argv[1];
  toco_log::UseModels(data);
  toco_log::UseLogs(data);
  toco_log::UseConversions(data);
  toco_log::UseAudits(data);
}
