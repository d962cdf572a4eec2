// tests/interop/clang_test.py hosts the real compiler. The shells here play its
// faults.

#include <gmock/gmock.h>

#include <string>

#include "tests/support/cli_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class TrainTest : public CliTest {
 protected:
  TrainTest() {
    dir().Write(
        "specs",
        R"([{"name": "size", "port": 0, "type": "int64_t", "shape": [1]},
                             {"name": "cost", "port": 0, "type": "float", "shape": [2]}])");
    dir().Write("events",
                "{\"size\": 3, \"cost\": [0.5, 1], \"reward\": 0}\n"
                "{\"size\": [-4], \"cost\": [[2], [3]], \"reward\": 1.5}\n");
  }

  static constexpr const char* kWrite = "toco-train write --specs specs ";
  static constexpr const char* kCsv =
      "context,observation,size,cost[0],cost[1],reward\n,0,3,0.5,1.0,0.0\n,1,-"
      "4,2.0,3.0,1.5\n";

  // Runs `script` as the compiler, with $base for the channel, and expects no
  // trace of it after.
  Result Host(const std::string& script, const std::string& then = "") const {
    return RunWithCompiler("host --advisor inliner -o log", script, then);
  }

  // The same with another command, or other flags.
  Result RunWithCompiler(const std::string& flags, const std::string& script,
                         const std::string& then = "") const {
    dir().Write("compiler", R"(#!/bin/bash
      echo $$ >pid; for word; do [[ $word == *channel-base=* ]] && base=${word#*=}; done
      spec='"port":0,"type":"int64_t","shape":[1]}'
      ask() {
        exec 3<$base.in 4>$base.out
        echo '{"features":[{"name":"inlining_default",'$spec'],"advice":{"name":"inlining_decision",'$spec'}' >&4
        printf '{"context":"f"}\n{"observation":0}\n\1\0\0\0\0\0\0\0\n' >&4; head -c 8 <&3 >answer
      }
      )" + script);
    dir().Write("log", "old");
    const Result result =
        Run("chmod +x compiler; mkdir -p tmp; set -m; TMPDIR=$PWD/tmp "
            "toco-train " +
            flags + " -- ./compiler" + then);
    EXPECT_EQ(Output("ls -A tmp; ls -A | grep toco-; kill -0 $(<pid) "
                     "2>/dev/null && echo alive; true"),
              "");
    return result;
  }
};

TEST_F(TrainTest, WriteTakesJsonLinesOrCsvHoweverItWasSaved) {
  EXPECT_EQ(Output(kWrite + std::string("events --to csv")), kCsv);
  EXPECT_THAT(Output(kWrite + std::string("<events")),
              testing::StartsWith("feature_lists {"));
  for (const std::string& csv :
       {std::string(kCsv),
        AsPowerShellSaves("My run;;\n\nSize;COST;Reward;\n3;0,5 "
                          "1;0;\n;;;\n-4;\"[2, 3]\";1,5;\n")}) {
    dir().Write("saved", csv);
    EXPECT_EQ(Output(kWrite + std::string("saved --to csv")), kCsv);
  }
}

TEST_F(TrainTest, WriteHasThreeKindsOfReward) {
  EXPECT_THAT(Output(kWrite + std::string("events --to csv --no-reward")),
              testing::EndsWith("-4,2.0,3.0\n"));
  EXPECT_THAT(Output(kWrite + std::string("events --to csv --final-reward -7")),
              testing::EndsWith("1.0,0.0\n,1,-4,2.0,3.0,-7.0\n"));
}

TEST_F(TrainTest, WriteNamesTheLineOfAMistake) {
  for (const auto& [event, cause] :
       {std::pair(R"({"size": 1.5, "cost": [1, 2], "reward": 0})",
                  "1.5 does not fit the type int64_t"),
        std::pair(R"({"size": 1, "cost": 1, "reward": 0})",
                  "cost has 1 values"),
        std::pair(R"({"sise": 1})", "did you mean 'size'?"),
        std::pair(R"({"size": 1})", "cost is missing"),
        std::pair(R"({"size": 1, "cost": [1, 2]})", "the reward is missing"),
        std::pair(R"({"size": null})", "'null' is not a number")}) {
    EXPECT_THAT(Refusal("(cat events; echo " + Quoted(event) + ") | " + kWrite),
                AllOf(HasSubstr("line 3: "), HasSubstr(cause)));
  }
  EXPECT_THAT(
      Refusal("printf 'size,cost\\n\"1,234\",1 2\\n' | " + std::string(kWrite)),
      HasSubstr("'1,234' is ambiguous"));
}

TEST_F(TrainTest, ConvertSelectsWarnsAndSalvages) {
  Output(R"(sed '1s/{/{"context": "f", /; 2s/{/{"context": "g", /' events )"
         "| " +
         std::string(kWrite) + "-o a.log");
  EXPECT_THAT(Run("toco-train convert a.log -o a.tfrecord.gz").err,
              HasSubstr("loses the names of contexts"));
  EXPECT_THAT(Output("gzip -t a.tfrecord.gz; toco-train check a.tfrecord.gz"),
              HasSubstr("2 whole steps in 2 contexts, no faults"));
  EXPECT_THAT(Refusal("toco-train convert a.log --to text"),
              HasSubstr("--context"));
  EXPECT_THAT(Output("cat a.log | toco-train convert - --to csv --context g"),
              testing::EndsWith("reward\ng,0,-4,2.0,3.0,1.5\n"));
  EXPECT_THAT(Refusal("toco-train convert a.log --to csv --context h"),
              HasSubstr("no log has the context 'h'"));
  EXPECT_THAT(Run("cp a.log b; toco-train convert a.log b --to stream | "
                  "toco-train check -")
                  .out,
              HasSubstr("in 4 contexts"));

  EXPECT_THAT(
      Refusal("head -c -25 a.log >cut; toco-train convert cut --to csv"),
      HasSubstr("--salvage"));
  EXPECT_THAT(Run("toco-train convert cut --to csv --salvage").out,
              testing::EndsWith("\nf,0,3,0.5,1.0,0.0\n"));
  const Result checked = Run("toco-train check cut --format json");
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(Json::parse(checked.out)["faults"][0]["context"], "g");
  EXPECT_THAT(Refusal("toco-train convert a.log -o a.log"),
              HasSubstr("also the output"));
  EXPECT_THAT(Refusal("toco-train convert a.log --to stream >/dev/full"),
              HasSubstr("No space left"));
  EXPECT_THAT(Refusal("toco-train"), HasSubstr("no command"));
}

TEST_F(TrainTest, SalvageKeepsTheRecordsThatRepairKeeps) {
  const std::string record =
      Output(kWrite + std::string("events --to tfrecord"));
  std::string bad_data = record;
  bad_data[20] ^= 1;
  for (const std::string& damaged :
       {record + record.substr(0, 30) + record,
        record.substr(3) + record + record,
        std::string(5000, '\0') + record + record,
        record + bad_data + bad_data + record + "cut"}) {
    dir().Write("damaged", damaged);
    EXPECT_EQ(Run("toco-summary repair damaged -o -").out, record + record);
    const Result salvaged =
        Run("toco-train convert damaged --salvage --to tfrecord");
    EXPECT_EQ(salvaged.status, 0) << salvaged.err;
    EXPECT_EQ(salvaged.out, record + record);
  }
  // Each damaged record keeps its number.
  EXPECT_THAT(Run("toco-train convert damaged --salvage --to csv").out,
              HasSubstr("\n3,0,"));
}

TEST_F(TrainTest, GzipsByTheExtensionInAnyLetterCase) {
  Output(kWrite + std::string("events -o a.CSV.GZ"));
  EXPECT_EQ(Output("gzip -dc a.CSV.GZ"), kCsv);
}

TEST_F(TrainTest, AQuotedCellMayHaveALineBreak) {
  dir().Write("table",
              "context,observation,a\n\"f\ng\",0,1\n\"open,0,2\nh,0,3\n");
  const Result result = Run("toco-train convert table --salvage --to jsonl");
  EXPECT_EQ(result.out, R"({"context":"f\ng","observation":0,"a":[1]}
{"context":"h","observation":0,"a":[3]}
)");
  EXPECT_THAT(result.err, HasSubstr("line 4: a quote is not closed"));
}

TEST_F(TrainTest, StatsAreExact) {
  const std::string log =
      "(echo observation,x,inlining_decision,reward; for n in {1..100}; do "
      "echo $n,$n,$((n % 4 == 0)),0.5; done)";
  const Json stats = JsonOutput(log + " | toco-train stats - --format json");
  EXPECT_EQ(stats["steps"], 100);
  EXPECT_EQ(stats["decisions"], Json::parse(R"({"0": 75, "1": 25})"));
  EXPECT_EQ(stats["rewards"][0]["mean"], 0.5);
  EXPECT_THAT(Output(log + " | toco-train stats -"),
              testing::ContainsRegex(
                  "\nx +int64_t \\[1\\] +1 +25 +50 +75 +99 +100 +50.5\n"));
}

TEST_F(TrainTest, WithoutTensorFlowOnlyPoliciesFail) {
  dir().Write(
      "output_spec.json",
      R"([{"logging_name": "d", "tensor_spec": {"name": "a", "port": 0, "type": "float", "shape": [1]}}])");
  EXPECT_THAT(Output("toco-train specs output_spec.json --decision d"),
              HasSubstr("Not checked against a graph"));
  EXPECT_THAT(
      Refusal("toco-train eval --policy . events --libtensorflow ./absent"),
      HasSubstr("conda-forge libtensorflow"));
}

TEST_F(TrainTest, HostAnswersAndLogsTheDecision) {
  EXPECT_EQ(Host("ask").status, 0);
  EXPECT_EQ(dir().Read("answer"), std::string("\1\0\0\0\0\0\0\0", 8));
  EXPECT_EQ(
      Output("toco-train convert log --to csv"),
      "context,observation,inlining_default,inlining_decision\nf,0,1,1\n");
}

TEST_F(TrainTest, HostOutlivesACompilerThatNeverOpensTheChannel) {
  const Result result = Host("true");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("asked for no advice"));
  EXPECT_EQ(dir().Read("log"), "old");
  EXPECT_EQ(Run("toco-train host -o log -- no-such-compiler").status, 127);
}

TEST_F(TrainTest, HostKeepsTheOldLogWhenTheCompilerFails) {
  const std::string half = R"(ask; printf '{"observation":1}\n\1' >&4; )";
  for (const auto& [script, status] :
       {std::pair<std::string, int>("exit 3", 3),
        {half + "kill -KILL $$", 137},
        {half + "exit 0", 2},
        {"ask; echo junk >&4; trap '' TERM; sleep 1000", 2}}) {
    EXPECT_EQ(Host(script).status, status) << script;
    EXPECT_EQ(dir().Read("log"), "old");
  }
}

TEST_F(TrainTest, HostCleansUpOnCtrlC) {
  Output("mkfifo ready");
  EXPECT_EQ(Host("ask; echo >ready; sleep 1000",
                 " & read <ready; kill -INT %1; wait $!")
                .status,
            130);
  EXPECT_EQ(dir().Read("log"), "old");
}

TEST_F(TrainTest, HostWarnsOfWhatTheTrainerWouldNotTake) {
  EXPECT_THAT(RunWithCompiler("host -o a.tfrecord.gz", "ask").err,
              testing::AllOf(HasSubstr("no reward"), HasSubstr("read gzip"),
                             HasSubstr("under 3 steps: here 1 of 1")));
  EXPECT_THAT(
      RunWithCompiler("host -o a.tfrecord --reward-command 'echo 1'", "ask")
          .err,
      testing::Not(testing::AnyOf(HasSubstr("no reward"), HasSubstr("gzip"))));
  EXPECT_EQ(Host("ask").err, "");
  EXPECT_THAT(Refusal("toco-train host --reward size --reward-command : -- cc"),
              HasSubstr("exclude each other"));
}

TEST_F(TrainTest, LaunchPassesOnStreamsDescriptorsAndTheStatus) {
  for (const std::string arguments : {" -O2 -c a.c", " --version"}) {
    const Result result = RunWithCompiler(
        "launch --logs logs", "cat; echo err >&2; echo token >&7; exit 3",
        arguments + " 7>jobserver <<<in");
    EXPECT_EQ(result.status, 3);
    EXPECT_EQ(result.out + result.err, "in\nerr\n");
    EXPECT_EQ(dir().Read("jobserver"), "token\n");
  }
  EXPECT_EQ(Run("toco-train launch --logs logs -- absent -O2 a.c").status, 127);
  EXPECT_EQ(Run("toco-train launch --logs logs -- absent a.o").status, 127);
}

TEST_F(TrainTest, LaunchPassesOnASignal) {
  Output("mkfifo ready");
  EXPECT_EQ(RunWithCompiler("launch --logs logs",
                            "trap 'echo >hung_up; exit' HUP; "
                            "sleep 1000 & echo >ready; wait",
                            " -O2 a.c & read <ready; kill -HUP $!; wait $!")
                .status,
            129);
  EXPECT_EQ(Output("ls hung_up logs"), "hung_up\n\nlogs:\n");
}

TEST_F(TrainTest, LaunchLeavesNoObjectWhoseRewardFailed) {
  const Result result = RunWithCompiler("launch --logs logs --reward size",
                                        "ask; echo text >a.o", " -O2 -c a.c");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("only from ELF"));
  EXPECT_EQ(Output("ls logs; test ! -e a.o"), "");
}

TEST_F(TrainTest, LaunchSaysThatACompilerNeverAsked) {
  EXPECT_THAT(RunWithCompiler("launch --logs logs", "true", " -O2 -c a.c").err,
              HasSubstr("a.c: not hosted"));
}

}  // namespace
}  // namespace toco_log::test
