#ifndef TESTS_CLI_AUDIT_FIXTURE_H_
#define TESTS_CLI_AUDIT_FIXTURE_H_

#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/graph_text.h"
#include "tests/support/tflite_builder.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {

// Gives each test the store `s`, with six models.
class AuditTest : public CliTest {
 protected:
  AuditTest() {
    Output("mkdir -p s/deep; cp sample.tflite s/a.bin; cp -r " +
           Quoted(SourcePath("tests/data/loop")) + " s");
    dir().Write("s/deep/small.tflite", small_);
    dir().Write("s/graph", Wire(Nodes("x Placeholder\ny Relu x")));
    dir().Write("s/b.task",
                MakeZip({{"m.tflite", SampleModel()},
                         {"labels.txt", "cat"},
                         {"in.task", MakeZip({{"../n", small_}})}}));
  }

  // The path of each row, with its error if it has one.
  std::vector<std::string> Rows(const std::string& script) const {
    std::vector<std::string> rows;
    const std::string lines = Run(script + " --format jsonl").out;
    for (const std::string_view line : Split(lines, '\n')) {
      const Json row = Json::parse(line);
      const std::string error = row["error"];
      rows.push_back(row["path"].get<std::string>() +
                     (error.empty() ? "" : ": " + error));
    }
    return rows;
  }

  // "path rule:op" for each entry of the rows' list `field`.
  std::vector<std::string> Findings(const std::string& script,
                                    const char* field = "findings") const {
    std::vector<std::string> findings;
    const std::string lines = Run(script + " --format jsonl").out;
    for (const std::string_view line : Split(lines, '\n')) {
      const Json row = Json::parse(line);
      for (const Json& one : row.value(field, Json::array()))
        findings.push_back(row["path"].get<std::string>() + " " +
                           one["rule"].get<std::string>() + ":" +
                           one["op"].get<std::string>());
    }
    return findings;
  }

  const std::string& small() const { return small_; }

 private:
  std::string small_ = TfliteBuilder::Small().Build();
};

}  // namespace toco_log::test

#endif  // TESTS_CLI_AUDIT_FIXTURE_H_
