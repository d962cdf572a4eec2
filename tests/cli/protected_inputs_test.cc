// No command overwrites a file that it took as an input.

#include <gmock/gmock.h>

#include <string>

#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class InputsTest : public CliTest {
 protected:
  InputsTest() {
    Output("cp -r " + Quoted(SourcePath("tests/data/loop")) + R"( a
      mkdir -p a/variables; echo print >a/fingerprint.pb; echo index >a/variables/variables.index; cp -r a b)");
  }

  // Expects a refusal that leaves every file as it was.
  void ExpectKept(const std::string& script) const {
    const std::string list = "find . -type f -exec cksum {} + | sort";
    const std::string before = Output(list);
    EXPECT_THAT(Refusal(script), HasSubstr("choose another name")) << script;
    EXPECT_EQ(Output(list), before) << script;
  }
};

TEST_F(InputsTest, NoFileOfASavedModelIsOverwritten) {
  ExpectKept("toco-log show b -o b/variables/variables.index");
  ExpectKept("toco-audit a -o a/fingerprint.pb --format csv");
  Output(
      "toco-log a -o a/log.pb; toco-log a -o a/log.pb; rm -r {a,b}/variables");
  ExpectKept("toco-log diff a b -o a/fingerprint.pb");
}

TEST_F(InputsTest, APolicyIsNotOverwritten) {
  Output(
      R"(mkdir pol; echo 'meta_graphs { meta_info_def { tags: "serve" } graph_def { node {
    name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } attr { key: "shape" value { shape { dim { size: 1 } } } } } } }' >pol/saved_model.pb
    echo '[{"logging_name": "d", "tensor_spec": {"name": "x", "port": 0, "type": "float", "shape": [1]}}]' >pol/output_spec.json)");
  Output("toco-train specs pol");
  ExpectKept("toco-train specs pol -o pol/saved_model.pb");
  ExpectKept("toco-train specs pol -o pol/output_spec.json");
}

TEST_F(InputsTest, AnAuditReplacesItsOwnResultsButNoModel) {
  const std::string audit = "toco-audit . --logs-dir . -o result.jsonl";
  EXPECT_EQ(Run("rm -r a b; " + audit + " && " + audit +
                " && toco-audit * -o result.jsonl")
                .status,
            0);
  ExpectKept(audit + " --baseline result.jsonl");
  Output("cp sample.tflite sample.tflite.pbtxt");
  ExpectKept(audit + " -j1");
}

TEST_F(InputsTest, CaptureKeepsItsConfigAndItsInput) {
  dir().Write("config.json",
              R"({"sinks": [{"type": "file", "path": "config.json"}]})");
  dir().Write("tf.log.000000001", "INFO: a\nINFO: b\nINFO: c\n");
  ExpectKept("echo a | toco-capture --config config.json");
  ExpectKept("toco-capture --config config.json -- touch ran");
  ExpectKept("toco-capture --file tf.log.000000001 <tf.log.000000001");
  EXPECT_EQ(Run("toco-capture --input tf.log.000000001 --file tf.log --rotate "
                "9 --keep 1")
                .status,
            2);
  EXPECT_EQ(dir().Read("tf.log.000000001"), "INFO: a\nINFO: b\nINFO: c\n");
}

TEST_F(InputsTest, WrapAndHostKeepWhatTheirCommandsAreGiven) {
  Output("cp sample.tflite toco_log_after.pb; touch a.cc");
  ExpectKept("toco-log wrap --before toco_log_after.pb --dir . -- true");
  ExpectKept("toco-train host -o a.cc -- true -c a.cc");
}

TEST_F(InputsTest, OnlyAModelReplacesAModel) {
  Output("cp sample.tflite other; zstd -q <other >packed");
  for (const std::string model : {"other", "packed", "b/saved_model.pb"}) {
    ExpectKept("toco-log sample.tflite -o " + model);
    ExpectKept("toco-log report sample.tflite -o " + model);
    ExpectKept("toco-audit sample.tflite --format csv -o " + model);
    ExpectKept("echo a | toco-capture --file " + model);
  }
  Output("toco-log sample.tflite -o log.pb; toco-log a -o log.pb");
  Output(
      "tar cf c.tar sample.tflite; toco-log extract c.tar sample.tflite -o "
      "other");
}

}  // namespace
}  // namespace toco_log::test
