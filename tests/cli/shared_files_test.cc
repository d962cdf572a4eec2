// Public models and real messages, against what TensorFlow and TOCO gave.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class SharedFilesTest : public CliTest {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  static Json Expected(const std::string& stem) {
    return Json::parse(ReadFile(stem + ".expected.json"));
  }
};

TEST_F(SharedFilesTest, EveryModelGivesItsExpectedLog) {
  const auto models = SharedStems("corpus/tflite", ".expected.json");
  EXPECT_GE(models.size(), 55);
  for (const std::string& model : models) {
    Json log = JsonOutput("toco-log --format json " + Quoted(model));
    for (const char* field :
         {"log_generation_ts", "os_version", "toco_err_logs"}) {
      EXPECT_EQ(log.erase(field), 1);
    }
    EXPECT_EQ(log, Expected(model)) << model;
    EXPECT_THAT(Output("toco-log show " + Quoted(model)), HasSubstr("Runtime"));
  }
}

TEST_F(SharedFilesTest, EveryMemberOfABundleIsRead) {
  const auto bundles = SharedStems("corpus/tflite", ".task");
  EXPECT_GE(bundles.size(), 2);
  for (const std::string& stem : bundles) {
    const std::string command = "toco-log " + Quoted(stem + ".task");
    const std::string error = Refusal(command);
    const std::string names = error.substr(error.rfind(": ") + 2);
    EXPECT_THAT(Output("set -e; for name in $(tr -d , <<<" + Quoted(names) +
                       "); do " + command + " --member $name; done"),
                HasSubstr("model_hash"));
  }
}

TEST_F(SharedFilesTest, AModelWithNoSubgraphIsRefused) {
  EXPECT_THAT(Refusal("toco-log " +
                      Quoted(SharedPath("corpus/tflite/zero_subgraphs.bin"))),
              HasSubstr("no subgraph"));
}

TEST_F(SharedFilesTest, EveryMessageGivesItsOpsAndNoSecret) {
  const auto stems = SharedStems("reference/messages", ".expected.json");
  EXPECT_GE(stems.size(), 19);
  for (const std::string& stem : stems) {
    SCOPED_TRACE(stem);
    const std::string file = Quoted(stem + ".txt");
    const Json errors = JsonOutput("toco-log sanitize --format json " + file);
    const Json expected = Expected(stem);
    for (const auto& [field, value] : expected.items())
      EXPECT_EQ(errors[field], value) << field;
    const std::string text = Output("toco-log sanitize " + file);
    EXPECT_EQ(!text.empty(), Expected(stem)["failed"]);
    EXPECT_THAT(text + Output("toco-log --errors " + file),
                Not(HasSubstr("secret")));
  }
}

TEST_F(SharedFilesTest, EveryFaultMessageGivesItsOpsAndAKnownCause) {
  const auto stems = SharedStems("faults/messages", ".expected.json");
  EXPECT_GE(stems.size(), 13);
  for (const std::string& stem : stems) {
    SCOPED_TRACE(stem);
    const std::string command = "toco-log sanitize " + Quoted(stem + ".txt");
    const Json errors = JsonOutput(command + " --format json");
    const bool failed = Expected(stem)["failed"];
    EXPECT_EQ(errors["failed"], failed);
    EXPECT_EQ(errors[failed ? "unsupported_ops" : "fallback_ops"],
              Expected(stem)["names"]);
    EXPECT_EQ(errors["causes"].empty(), !failed);
    EXPECT_THAT(Output(command + " --format table"),
                Not(testing::ContainsRegex("secret|unrecognized")));
  }
}

TEST_F(SharedFilesTest, SignaturesEqualThoseOfTheRealToco) {
  size_t compared = 0;
  for (const std::string& folder : SharedStems("reference/toco", "")) {
    const Json toco = JsonOutput("toco-log print --format json " +
                                 Quoted(folder + "/toco_log_after.pb"));
    const Json ours = JsonOutput("toco-log --op-names toco --format json " +
                                 Quoted(folder + "/model.tflite"));
    EXPECT_EQ(ours["op_signatures"], toco["op_signatures"]) << folder;
    EXPECT_EQ(ours["op_list"], toco["op_list"]) << folder;
    compared += toco["op_signatures"].size();
  }
  EXPECT_GE(compared, 88);
}

TEST_F(SharedFilesTest, EveryGraphGivesItsExpectedOps) {
  auto graphs = SharedStems("corpus/graphdef", ".expected.json");
  std::ranges::copy(SharedStems("corpus/saved_model", ".expected.json"),
                    std::back_inserter(graphs));
  EXPECT_GE(graphs.size(), 22);
  for (const std::string& graph : graphs) {
    const Json log =
        JsonOutput("toco-log --all-nodes --format json " + Quoted(graph));
    std::map<std::string, int> counts;
    for (const Json& op : log["op_list"]) ++counts[op];
    Json expected = Expected(graph)["all_nodes"];
    // The corpus has one call under its function's name.
    if (expected.erase("foo") > 0) expected["PartitionedCall"] = 1;
    EXPECT_EQ(Json(counts), expected) << graph;
    EXPECT_THAT(Output("toco-log show " + Quoted(graph)),
                HasSubstr("predicted"));
  }
}

TEST_F(SharedFilesTest, SignaturesReachNoSaveOrRestoreOp) {
  const std::string command =
      "toco-log " + Quoted(SharedPath("corpus/saved_model/tf2_keras_kws"));
  const auto saving =
      testing::ContainsRegex("SaveV2|RestoreV2|AssignVariableOp");
  EXPECT_THAT(Output(command), AllOf(HasSubstr("Conv2D"), Not(saving)));
  EXPECT_THAT(Output(command + " --all-nodes"), saving);
}

TEST_F(SharedFilesTest, PreflightGivesTheConvertersVerdicts) {
  const auto folders = SharedStems("reference/conversions", "");
  EXPECT_GE(folders.size(), 14);
  for (const std::string& folder : folders) {
    const Json verdict = Json::parse(ReadFile(folder + "/verdict.json"));
    const Result result = Run("toco-log preflight --format json " +
                              Quoted(folder + "/saved_model"));
    const Json predicted = Json::parse(result.out);
    EXPECT_EQ(predicted["select_ops"], verdict["select_ops"]) << folder;
    EXPECT_EQ(predicted["custom_ops"], verdict["custom_ops"]) << folder;
    EXPECT_EQ(result.status, predicted["nodes"].empty() ? 0 : 1);
  }
}

TEST_F(SharedFilesTest, TocosFoldersAreReadWhole) {
  for (const std::string& folder : SharedStems("reference/toco", "")) {
    EXPECT_THAT(Output("cd " + Quoted(folder) +
                       "; toco-log diff toco_log_after.pb model.tflite"),
                HasSubstr("No differences"));
    EXPECT_THAT(Output("toco-log report " + Quoted(folder)),
                AllOf(HasSubstr("Conversion succeeded"),
                      Not(HasSubstr("has no wiring"))));
  }
}

TEST_F(SharedFilesTest, TheWholeCorpusAudits) {
  const std::string command =
      "toco-audit --format jsonl --deny-unsafe " + Quoted(SharedPath("corpus"));
  const Result result = Run(command + " --jobs 1");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(Run(command + " --jobs 7").out, result.out);
  std::map<std::string, int> kinds;
  for (const std::string_view line : Split(result.out, '\n')) {
    const Json row = Json::parse(line);
    const std::string path = row["path"];
    SCOPED_TRACE(path);
    ++kinds[row["member"].get<std::string>().empty() ? row["format"]
                                                     : "member"];
    EXPECT_EQ(row["error"].get<std::string>().empty(),
              !path.ends_with("zero_subgraphs.bin"));
    // That one is a GraphDef that reads its data and saves checkpoints.
    EXPECT_EQ(row["findings"].empty(),
              !path.ends_with("taxi_training_graph.pbtxt"));
    if (row["format"] != "tflite" || path.find('!') != std::string::npos)
      continue;
    const Json expected = Expected(path);
    for (const char* field : {"model_hash", "model_size", "built_in_ops",
                              "custom_ops", "select_ops"}) {
      EXPECT_EQ(row[field], expected[field]);
    }
  }
  EXPECT_EQ(kinds["tflite"],
            SharedStems("corpus/tflite", ".expected.json").size());
  EXPECT_EQ(kinds["graphdef"],
            SharedStems("corpus/graphdef", ".expected.json").size());
  EXPECT_EQ(kinds["saved_model"],
            SharedStems("corpus/saved_model", ".expected.json").size());
  EXPECT_GE(kinds["member"], 5);
}

}  // namespace
}  // namespace toco_log::test
