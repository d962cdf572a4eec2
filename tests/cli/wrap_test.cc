// tests/interop/wrap_test.py puts the real converter in the place of these
// shells.

#include <gmock/gmock.h>

#include <string>

#include "libtoco_log/base/bytes.h"
#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class WrapTest : public CliTest {
 protected:
  static std::string Wrapping(const std::string& script) {
    return "toco-log wrap --before " + Quoted(SourcePath("tests/data/loop")) +
           " --after out.tflite --dir a/b -- sh -c " + Quoted(script);
  }

  std::string Errors() const {
    return JsonOutput(
        "toco-log print a/b/toco_log_after.pb --format json")["toco_err_logs"];
  }

  Json Details() const {
    return JsonOutput("echo " + Quoted(Errors()) +
                      " | toco-log sanitize --format json");
  }

  void ExpectFailure() const {
    EXPECT_NE(Errors(), "");
    EXPECT_THAT(
        dir().Read("a/b/toco_conversion_summary.html"),
        AllOf(HasSubstr("Conversion failed"), Not(HasSubstr("succeeded"))));
    EXPECT_THAT(Output("cat a/b/*"), Not(HasSubstr("SOFTMAX")));
  }
};

TEST_F(WrapTest, LeavesTheFiveFilesAndPassesOnTheStreams) {
  const Result result =
      Run("echo in | " +
          Wrapping("cat; echo err >&2; cp sample.tflite out.tflite"));
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "in\n");
  EXPECT_THAT(
      result.err,
      AllOf(
          testing::StartsWith(
              "err\ntoco-log: the conversion succeeded, but the app must link "
              "kernels for the select or custom ops that "
              "a/b/toco_conversion_summary.html lists\n"),
          HasSubstr("\nSelect ops (Erf): "),
          HasSubstr("\nCustom ops (SelfAdjointEigV2): ")));
  EXPECT_EQ(
      Output("ls -A a/b"),
      "toco_conversion_summary.html\ntoco_log_after.pb\ntoco_log_before.pb\n"
      "toco_tf_graph.dot\ntoco_tflite_graph.dot\n");
  EXPECT_EQ(dir().Read("a/b/toco_log_after.pb"),
            Output("toco-log sample.tflite --format binary"));
  EXPECT_THAT(Output("toco-log report a/b"),
              AllOf(HasSubstr("succeeded"), Not(HasSubstr("no wiring"))));
}

TEST_F(WrapTest, LeavesTheCommandsArgumentsAndOrderAlone) {
  EXPECT_EQ(
      Run("toco-log wrap --dir d -- printf '%s|' --help -- '[a,b]' '' '$x' ++")
          .out,
      "--help|--|[a,b]||$x|++|");
  EXPECT_EQ(
      Output(
          "toco-log wrap --dir d -- sh -c 'echo 1; echo 2 >&2; echo 3' 2>&1"),
      "1\n2\n3\ntoco-log: the command succeeded; without --after, no model was "
      "checked\n");
  EXPECT_THAT(Refusal("toco-log wrap --dir d"), HasSubstr("must follow '--'"));
}

TEST_F(WrapTest, AModelFromAnEarlierRunIsNoSuccess) {
  EXPECT_EQ(Run(Wrapping("cp sample.tflite out.tflite")).status, 0);
  EXPECT_EQ(
      Run(Wrapping("echo /secret: TF Select ops: Erf >&2; exit 7")).status, 7);
  ExpectFailure();
  EXPECT_THAT(Errors(), testing::EndsWith(
                            "flag): Erf. The converter exited with status 7."));

  EXPECT_EQ(Run(Wrapping("exit 1")).status, 1);
  ExpectFailure();

  // A script that catches the error and prints it.
  EXPECT_EQ(Run(Wrapping("echo ConverterError")).status, 1);
  ExpectFailure();

  EXPECT_THAT(Run(Wrapping("true")).err, HasSubstr("from an earlier run"));
}

TEST_F(WrapTest, NoModelIsNoSuccess) {
  for (const char* script : {"true", "head -c 99 sample.tflite >out.tflite"}) {
    EXPECT_THAT(Run(Wrapping(script)).err, HasSubstr("left no model"));
    EXPECT_EQ(Details()["causes"], Json({"no_model"}));
    ExpectFailure();
  }
}

TEST_F(WrapTest, ASecondTryThatWorksIsASuccess) {
  const Result result =
      Run(Wrapping("echo ERROR: x; cp sample.tflite out.tflite"));
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("printed an error"), HasSubstr("succeeded")));
  EXPECT_EQ(Errors(), "");
}

TEST_F(WrapTest, ExitsAsAShellWould) {
  EXPECT_EQ(Run(Wrapping("kill -ABRT $$")).status, 134);
  ExpectFailure();
  const Result missing = Run("toco-log wrap --dir a/b -- no-such-program");
  EXPECT_EQ(missing.status, 127);
  EXPECT_THAT(missing.err, HasSubstr("no-such-program: No such file"));
  EXPECT_EQ(Output("ls a/b | grep -c -e before -e tf_graph || true"), "0\n");
  EXPECT_EQ(Run("toco-log wrap --dir d -- ./sample.tflite").status, 126);
}

TEST_F(WrapTest, TellsAKillFromAnExitStatus) {
  for (const char* script :
       {"kill -KILL $$", "sh -c 'kill -KILL $$' 2>/dev/null; exit $?"}) {
    const Result result = Run(Wrapping(script));
    EXPECT_EQ(result.status, 137);
    EXPECT_THAT(result.err,
                AllOf(HasSubstr("failed with SIGKILL (signal 9)\nkilled: "),
                      HasSubstr("more memory")));
    EXPECT_EQ(Details()["signal"], 9);
    EXPECT_THAT(dir().Read("a/b/toco_conversion_summary.html"),
                HasSubstr("signal 9"));
  }
  EXPECT_THAT(Run(Wrapping("exit 255")).err,
              HasSubstr("failed with exit status 255\nunrecognized: "));
  EXPECT_EQ(Details()["exit_status"], 255);
  EXPECT_EQ(Details()["signal"], 0);
  EXPECT_THAT(Run(Wrapping("kill -SEGV $$")).err, HasSubstr("\ncrashed: "));
  EXPECT_THAT(Run(Wrapping("kill -TERM $$")).err, HasSubstr("\ninterrupted: "));
}

TEST_F(WrapTest, OneStreamExplainsTheOthersError) {
  const Result result =
      Run(Wrapping("echo ERROR: gave up >&2; echo TF Select ops: Erf; exit 1"));
  EXPECT_THAT(result.err, HasSubstr("SELECT_TF_OPS"));
  EXPECT_EQ(Details()["causes"], Json::array());
}

TEST_F(WrapTest, AnOpThatWasAllowedIsNotBlamed) {
  const std::string warning = "echo Flex ops: FlexErf, FlexRoll; ";
  Run(Wrapping(warning + "echo MemoryError; exit 1"));
  EXPECT_EQ(Details()["select_ops"], Json::array());
  EXPECT_EQ(Details()["causes"], Json({"out_of_memory"}));
  Run(Wrapping(warning + "echo TF Select ops: Roll >&2; exit 1"));
  EXPECT_EQ(Details()["select_ops"], Json({"Roll"}));
}

TEST_F(WrapTest, KeepsTheRawOutputUntilTheNextRun) {
  const Result result =
      Run("toco-log wrap --dir d --keep-output -- sh -c 'echo /secret; rm -r "
          "d; echo 2 >&2; exit 3' 2>&1");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("not sanitized"));
  EXPECT_EQ(dir().Read("d/toco_raw_output.txt"), "/secret\n2\n");
  EXPECT_THAT(
      Refusal("toco-log wrap --dir d --keep-output --private -- echo ran"),
      HasSubstr("cannot go with --private"));
  EXPECT_EQ(Run("toco-log wrap --dir d -- true").status, 0);
  EXPECT_THAT(Output("ls d"), Not(HasSubstr("raw")));
}

TEST_F(WrapTest, PassesOnSignals) {
  const Result result = Run("mkfifo ready; " +
                            Wrapping("trap 'echo caught; exit 9' TERM; echo "
                                     ">ready; while :; do sleep 0.05; done") +
                            " & read <ready; kill -TERM $!; wait $!");
  EXPECT_EQ(result.status, 9);
  EXPECT_EQ(result.out, "caught\n");
  ExpectFailure();
}

TEST_F(WrapTest, TheCommandHearsOfAClosedPipe) {
  const Result result = Run("toco-log wrap --dir d -- yes | head -n 1");
  EXPECT_EQ(result.status, 141);
  EXPECT_EQ(result.out, "y\n");
}

TEST_F(WrapTest, DoesNotWaitForAGrandchild) {
  EXPECT_EQ(Output("mkfifo later; toco-log wrap --dir d -- sh -c 'cat later & "
                   "echo last' 2>/dev/null; : >later"),
            "last\n");
}

TEST_F(WrapTest, LabelsBothLogs) {
  Run("toco-log wrap --before sample.tflite --dir d --label branch=main -- "
      "false");
  EXPECT_EQ(Output("cat d/*.pb | grep -ao 'label.branch=main;' | wc -l"),
            "2\n");
  EXPECT_THAT(Refusal("toco-log wrap --dir d --label main -- echo ran"),
              HasSubstr("KEY=VALUE"));
}

TEST_F(WrapTest, RefusesABadFolderBeforeTheRun) {
  EXPECT_THAT(Refusal("toco-log wrap --dir sample.tflite/d -- echo ran"),
              HasSubstr("Not a directory"));
}

TEST_F(WrapTest, AModelThatTheCommandDidNotWriteIsNoSuccess) {
  const std::string copy = Wrapping("cp -p sample.tflite out.tflite");
  EXPECT_EQ(Run(copy).status, 0);
  // The same bytes and time, written again.
  EXPECT_EQ(Run(copy).status, 0);
  const Result stale = Run(Wrapping("true"));
  EXPECT_EQ(stale.status, 1);
  EXPECT_THAT(stale.err, HasSubstr("--allow-unchanged"));
  ExpectFailure();
  EXPECT_EQ(
      Run("toco-log wrap --after out.tflite --allow-unchanged --dir d -- true")
          .status,
      0);
}

TEST_F(WrapTest, AStagedModelReplacesTheOldOneOnlyIfItIsWhole) {
  const std::string wrap =
      "toco-log wrap --after out --staging new --dir d -- sh -c ";
  dir().Write("out", "old");
  EXPECT_EQ(Run(wrap + "'head -c 99 sample.tflite >new'").status, 1);
  EXPECT_EQ(dir().Read("out"), "old");
  EXPECT_EQ(Run(wrap + "'cp sample.tflite new'").status, 0);
  EXPECT_EQ(dir().Read("out"), SampleModel());
}

TEST_F(WrapTest, NoFileNamesTheFoldersOfAModel) {
  for (const std::string command : {"cp sample.tflite secret/m", "true"}) {
    Run("mkdir -p secret; cp -r " + Quoted(SourcePath("tests/data/loop")) +
        " secret; toco-log wrap --before $PWD/secret/loop --after secret/m "
        "--dir d -- " +
        command);
    EXPECT_THAT(Output("cat d/*; toco-log report $PWD/secret/m"),
                Not(HasSubstr("secret")));
  }
}

TEST_F(WrapTest, AChangeOfAttributesIsNoWrite) {
  Output("cp sample.tflite out.tflite");
  for (const char* script : {"chmod 600 out.tflite", "ln out.tflite backup"})
    EXPECT_EQ(Run(Wrapping(script)).status, 1) << script;
}

TEST_F(WrapTest, AModelThatNoRuntimeLoadsIsNoSuccess) {
  std::string model = SampleModel();
  const uint32_t root = *ReadLittleEndian<uint32_t>(model, 0);
  const size_t vtable = root - *ReadLittleEndian<int32_t>(model, root);
  model[root + *ReadLittleEndian<uint16_t>(model, vtable + 4)] = 4;
  dir().Write("version_4", model);
  dir().Write("graph", "node { name: 'x' op: 'NoOp' }");
  dir().Write("out.tflite", SampleModel());
  const std::string wrap =
      "toco-log wrap --after out.tflite --staging new --dir d -- cp ";
  EXPECT_THAT(Run(wrap + "version_4 new").err, HasSubstr("schema version 4"));
  EXPECT_THAT(Run(wrap + "graph new").err, HasSubstr("not a .tflite model"));
  EXPECT_EQ(dir().Read("out.tflite"), SampleModel());
}

}  // namespace
}  // namespace toco_log::test
