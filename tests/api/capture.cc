// Uses toco_log::capture as the manual shows.

#include <filesystem>
#include <string>

#include "expect.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/capture/record_parser.h"
#include "libtoco_log/capture/record_router.h"

namespace toco_log {
namespace {

void UseRecords(const std::string& data) {
  CaptureConfig config;
  Expect(CaptureConfig().Read(data + "/stored/capture.json").ok());
  Expect(config.Set("fail_on", "error").ok());
  SinkConfig& sink = config.sinks.emplace_back();
  Expect(sink.Set("type", "file").ok());
  Expect(sink.Set("path", EmptyFolder("records") + "/a.log").ok());
  const auto router = ValueOf(RecordRouter::Create(config, {}));

  RecordFormatter formatter(RecordFormat::kGithub);
  std::string annotations;
  RecordParser parser([&](const LogRecord& record) {
    formatter.Append(record, annotations);
    router->Add(record);
  });
  parser.Feed("E a.cc:1] b\n", 0);
  parser.Finish();
  router->Close();
  Expect(annotations == "::error file=a.cc,line=1::b\n");
  Expect(router->verdict().outcome() == Verdict::Outcome::kFailed);
  Expect(std::filesystem::file_size(sink.path) == 12);
}

}  // namespace
}  // namespace toco_log

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test.
int main(int argc, char** argv) {
  Expect(argc == 2);
  const std::string data = argv[1];
  toco_log::UseRecords(data);
}
