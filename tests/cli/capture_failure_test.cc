// toco-capture reports each failure: of the command, of a gate, and its own.

#include <gmock/gmock.h>

#include <string>

#include "libtoco_log/src/io/text/json.h"
#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

using CaptureFailureTest = CliTest;

TEST_F(CaptureFailureTest, AnyLineMayMatchShownOrNot) {
  dir().Write("a.log", "INFO: loss is \x1b[1mnan\x1b[0m\n  at step 3\nend\xff");
  const auto gate = [&](const std::string& pattern) {
    return Run(
        "toco-capture --level off --drop . --fail-on-match none "
        "--fail-on-match " +
        Quoted(pattern) + " <a.log");
  };
  for (const char* pattern : {"is nan$", "^loss", "^INFO", "step 3", "^end.+$"})
    EXPECT_EQ(gate(pattern).status, 1) << pattern;
  EXPECT_EQ(gate("^nan").status, 0);
  EXPECT_EQ(gate("step").err,
            "toco-capture: --fail-on-match: 1 line matched, first:   at step "
            "3\n");
  EXPECT_EQ(Run("toco-capture --fail-on-match a -- sh -c 'echo a >&2; exit 7'")
                .status,
            7);
  EXPECT_THAT(Refusal("toco-capture --fail-on-match ''"), HasSubstr("empty"));
}

TEST_F(CaptureFailureTest, TheSummaryAndEachFileSayHowTheCommandEnded) {
  const auto summary = [&](const std::string& script) {
    return Run("rm -f out.jsonl; toco-capture --summary --file out.jsonl "
               "--level off -- " +
               script)
        .err;
  };
  EXPECT_THAT(summary("true"), EndsWith("; true exited with status 0\n"));
  EXPECT_EQ(Output("cat out.jsonl"), "");
  EXPECT_THAT(summary("sh -c 'exit 137'"), EndsWith("with status 137\n"));
  EXPECT_EQ(JsonOutput("cat out.jsonl")["severity"], "ERROR");
  EXPECT_THAT(summary("sh -c 'kill -9 $$'"), HasSubstr("killed by SIGKILL"));
  const Json last = JsonOutput("cat out.jsonl");
  EXPECT_EQ(last["severity"], "FATAL");
  EXPECT_EQ(last["message"], "sh was killed by SIGKILL (signal 9)");
  summary("no-such-program");
  EXPECT_THAT(dir().Read("out.jsonl"), HasSubstr("no-such-program"));
}

TEST_F(CaptureFailureTest, AClosedPipeDoesNotEndAGate) {
  Output("{ seq -f 'INFO: %.0f' 200000; echo 'ERROR: last'; } >a.log");
  for (const std::string command :
       {"toco-capture --fail-on error <a.log",
        "cat a.log | toco-capture --fail-on-match last",
        "toco-capture --fail-on error -- sh -c 'cat a.log >&2' 2>&1"})
    EXPECT_EQ(Run(command + " | head -1").status, 1) << command;
  EXPECT_EQ(Run("toco-capture --fail-on fatal <a.log | head -1").status, 0);
}

TEST_F(CaptureFailureTest, AnInputThatShrinksIsAnError) {
  for (const std::string count : {"50000", "900000"}) {
    const Result result =
        Run("seq -f 'INFO: %.0f' " + count +
            " >a.log; toco-capture <a.log | { read -r; : >a.log; wc -l; }");
    EXPECT_EQ(result.status, 2) << count;
    EXPECT_THAT(result.err, HasSubstr("shr")) << count;
  }
}

TEST_F(CaptureFailureTest, TwoWritersOnAFullDiskLoseNoRecord) {
  dir().Write("write.sh",
              "(ulimit -f 300; exec toco-capture --file out <$1 2>&1) | "
              "grep -v toco-capture | cat >$1.rest");
  EXPECT_EQ(Output("seq 200000 >a; seq 200001 400000 >b; bash write.sh a & "
                   "bash write.sh b; wait; test -s out && "
                   "sort -n out *.rest | cmp - <(cat a b)"),
            "");
}

}  // namespace
}  // namespace toco_log::test
