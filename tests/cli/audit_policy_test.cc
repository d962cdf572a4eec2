// What excuses a model: a baseline, and a policy's paths and waivers.

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <utility>

#include "tests/cli/audit_fixture.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(AuditTest, AMisspelledOpOrTypeIsRefused) {
  EXPECT_THAT(Findings("toco-audit s/a.bin --deny-op 'GELU, CONV_2D '"),
              ElementsAre("s/a.bin deny-op:CONV_2D"));
  for (const std::string flag :
       {"--deny-op conv_2d", "--deny-op CONV2D", "--deny-op COMV_2D",
        "--allow-op conv_2d", "--uses CONV2D"})
    EXPECT_THAT(Refusal("toco-audit s " + flag),
                HasSubstr("did you mean 'CONV_2D'?"))
        << flag;
  for (const auto& [slip, right] :
       std::map<std::string, std::string>{{"readfile", "ReadFile"},
                                          {"tf.ReadFile", "ReadFile"},
                                          {"readfile*", "ReadFile*"},
                                          {"tfl.conv_2d", "CONV_2D"},
                                          {"\"CONV_2D\"", "CONV_2D"},
                                          {"conv*", "CONV*"},
                                          {"Conv_*", "CONV_*"},
                                          {"CONV2D*", "CONV_2D*"},
                                          {"flex*", "Flex*"},
                                          {"GELU MEAN", "GELU,MEAN"},
                                          {"GELU\nMEAN", "GELU,MEAN"},
                                          {"GELU;MEAN", "GELU,MEAN"}})
    EXPECT_THAT(Refusal("toco-audit s --deny-op '" + slip + "'"),
                HasSubstr("did you mean '" + right + "'?"));
  Output(
      "toco-audit s/a.bin --deny-op 'MyOwnOp,Conv2D,[c]onv_2d,Custom*,My_*'");
  Output("toco-audit s/deep --allow-type 'INT8, Float32'");
  EXPECT_THAT(Refusal("toco-audit s --allow-type fp16"),
              HasSubstr("'float16'?"));
}

TEST_F(AuditTest, ABaselineExcusesNoGrowth) {
  const std::string audit = "toco-audit m --max-ops 0 --max-bytes 1 ";
  Run("cp s/deep/small.tflite m; " + audit + "-o small.jsonl; cp s/a.bin m; " +
      audit + "-o large.jsonl");
  EXPECT_THAT(Findings(audit + "--baseline small.jsonl"),
              ElementsAre("m max-bytes:", "m max-ops:"));
  EXPECT_THAT(Run(audit + "--baseline small.jsonl").out,
              HasSubstr("grown from the 1 in the baseline"));
  EXPECT_THAT(Findings(audit + "--baseline large.jsonl"), IsEmpty());
  EXPECT_THAT(
      Findings("cp s/deep/small.tflite m; " + audit + "--baseline large.jsonl"),
      IsEmpty());
}

TEST_F(AuditTest, ABaselineMatchesAnySpellingOfTheStore) {
  const std::string audit = "toco-audit --no-select-ops ";
  Run("ln -s s link; " + audit + "s -o short.jsonl; " + audit +
      "$PWD/s -o full.jsonl");
  for (const std::string baseline : {"short.jsonl", "full.jsonl"}) {
    for (const std::string store : {"s", "./s/", "$PWD/s", "s/deep/..", "link"})
      EXPECT_EQ(Run(audit + store + " --baseline " + baseline).status, 0)
          << store << baseline;
    EXPECT_EQ(Run("cd s; " + audit + ". --baseline ../" + baseline).status, 0)
        << baseline;
    EXPECT_EQ(Run("mkdir -p new; cp -r s new; " + audit + "new/s --baseline " +
                  baseline)
                  .status,
              1);
  }
}

TEST_F(AuditTest, ABaselineCanRecordAnUnreadableFile) {
  EXPECT_EQ(Run("touch s/bad.tflite; toco-audit s -o old.jsonl").status, 2);
  EXPECT_THAT(Output("toco-audit s --baseline old.jsonl"),
              HasSubstr("an empty file, not a .tflite model or a TensorFlow "
                        "graph (known from the baseline)"));
  Output(
      "toco-audit s --baseline old.jsonl -o next.jsonl; toco-audit s "
      "--baseline next.jsonl; toco-audit merge next.jsonl");
  EXPECT_EQ(
      Run("touch s/worse.tflite; toco-audit s --baseline old.jsonl").status, 2);
  EXPECT_EQ(Run("mv s/worse.tflite .; cp s/a.bin s/bad.tflite; toco-audit "
                "s/bad.tflite --no-select-ops --baseline old.jsonl")
                .status,
            1);
}

TEST_F(AuditTest, ABaselineDoesNotExcuseAnErrorBesideAReadableGraph) {
  dir().Write("s/loop/keras_metadata.pb",
              "version https://git-lfs.github.com/spec/v1\n");
  const std::string audit = "toco-audit s/loop --deny-unsafe ";
  Run(audit + "-o old.jsonl");
  const Result result = Run(audit + "--baseline old.jsonl");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, HasSubstr("keras_metadata.pb: a Git LFS pointer"));
}

TEST_F(AuditTest, MergeNeedsEveryShard) {
  Output(
      "for n in {1..20}; do cp s/graph s/$n; done; for i in 0 1 2; do "
      "toco-audit s --shard $i/3 --format jsonl >$i; done");
  EXPECT_EQ(Output("toco-audit merge 2 0 1 0"),
            Output("toco-audit s --format jsonl"));
  EXPECT_EQ(Refusal("toco-audit merge 0 2 2"),
            "toco-audit: a shard is missing: no result has rows of 1/3");
  // Spelled so, the paths fall in other shards.
  EXPECT_THAT(Refusal("toco-audit ./s --shard 1/3 -o other.jsonl; toco-audit "
                      "merge 0 other.jsonl 2"),
              HasSubstr("has to spell its paths alike"));
  Output(
      "toco-audit s/ --shard 1/3 -o same.jsonl; toco-audit merge 0 same.jsonl "
      "2");
}

TEST_F(AuditTest, UsesSaysWhatItLeftOut) {
  const Result result =
      Run("toco-audit s --no-select-ops --uses Relu --allow-op 'S*' --format "
          "jsonl");
  EXPECT_THAT(result.err, HasSubstr("Left out of the verdict: 5 models"));
}

TEST_F(AuditTest, GlobsStartFromThePolicysFolder) {
  dir().Write("s/policy",
              R"({"exclude": ["deep", "*.bin", "b.task!in.task", "/gra?h"]})");
  EXPECT_THAT(Rows("toco-audit s --policy s/policy"),
              ElementsAre("s/b.task!m.tflite", "s/loop"));
  EXPECT_THAT(
      Rows("cd s/deep; toco-audit .. --policy ../policy --exclude loop"),
      ElementsAre("../b.task!m.tflite"));
  EXPECT_THAT(Rows("cp s/policy .; toco-audit s/deep s/a.bin --policy policy"),
              ElementsAre("s/deep/small.tflite"));
  EXPECT_THAT(Rows("toco-audit s --exclude 's/*.*' --exclude '**/small.*'"),
              ElementsAre("s/graph", "s/loop"));
  EXPECT_THAT(Run("toco-audit s --exclude deep").err, HasSubstr("1 excluded"));
  EXPECT_THAT(Refusal("toco-audit s --exclude '*'"), HasSubstr("excluded"));
}

TEST_F(AuditTest, LaterOverridesWinAndFlagsWinOverThem) {
  Output(
      "mkdir -p r/{app,firmware/lab,server}; for to in r/* r/firmware/lab; do "
      "cp s/a.bin $to/m; done");
  dir().Write("r/policy",
              R"({"no_select_ops": true, "deny_op": ["MEAN"], "overrides": [
      {"paths": ["server/**"], "no_select_ops": false, "deny_op": []},
      {"paths": ["firmware"], "max_ops": 1, "deny_op": ["SOFTMAX"]},
      {"paths": ["*/lab/*"], "max_ops": null, "no_select_ops": false}]})");
  EXPECT_THAT(
      Findings("toco-audit r --policy r/policy"),
      ElementsAre("r/app/m deny-op:MEAN", "r/app/m no-select-ops:Erf",
                  "r/firmware/lab/m deny-op:SOFTMAX",
                  "r/firmware/m deny-op:SOFTMAX",
                  "r/firmware/m max-ops:", "r/firmware/m no-select-ops:Erf"));
  EXPECT_THAT(Findings("toco-audit r/server --policy r/policy --no-select-ops"),
              ElementsAre("r/server/m no-select-ops:Erf"));
}

TEST_F(AuditTest, ALinkedFolderGetsTheRulesOfTheLinksPlace) {
  Output(
      "mkdir -p r/{firmware,server/a,vendor/b}; cp s/a.bin r/server/a/m; cp "
      "s/a.bin r/vendor/b/m; ln -s ../server/a ../vendor/b r/firmware; ln -s a "
      "r/server/latest; ln -s . r/firmware/loop");
  dir().Write("r/policy", R"({"exclude": ["vendor"], "overrides": [
      {"paths": ["firmware"], "no_select_ops": true}]})");
  EXPECT_THAT(Rows("toco-audit r --policy r/policy"),
              ElementsAre("r/firmware/a/m", "r/firmware/b/m", "r/server/a/m"));
  EXPECT_THAT(Findings("toco-audit r --policy r/policy"),
              ElementsAre("r/firmware/a/m no-select-ops:Erf",
                          "r/firmware/b/m no-select-ops:Erf"));
}

TEST_F(AuditTest, AnOverrideThatMatchesNoModelGetsAWarning) {
  dir().Write("policy", R"({"overrides": [{"paths": ["s/deep"], "max_ops": 9},
                                          {"paths": ["s/depe"], "max_ops": 0}]})");
  EXPECT_THAT(
      Run("mkdir s/depe; toco-audit s --policy policy").err,
      testing::MatchesRegex(
          "[^\n]*overrides.1. is unused: no model is in [^\n]*/s/depe\n"));
}

TEST_F(AuditTest, AWaivedFindingStaysVisibleUntilItsLastDay) {
  // The last day is that of a minute from now, in case midnight comes first.
  const auto audit = [](const std::string& last_day) {
    return R"(echo '{"no_select_ops": true, "waivers": [{"paths": ["s/a.*"],
      "rule": "no-select-ops", "op": "Erf", "reason": "Until v2",
      "expires": "'$(date -u +%F -d ')" +
           last_day + R"(')'"}]}' >policy; toco-audit s/a.bin --policy policy)";
  };
  EXPECT_THAT(Findings(audit("1 minute"), "waived_findings"),
              ElementsAre("s/a.bin no-select-ops:Erf"));
  for (const std::string format :
       {"table", "jsonl", "csv", "markdown", "sarif", "junit", "html"})
    EXPECT_THAT(Output(audit("1 minute") + " --format " + format),
                HasSubstr("Until v2"))
        << format;
  const Result expired = Run(audit("yesterday"));
  EXPECT_EQ(expired.status, 1);
  EXPECT_THAT(expired.err, HasSubstr("expired on 2"));
}

TEST_F(AuditTest, AWaiverCoversOnlyItsPathsRuleAndOp) {
  for (const std::string waiver :
       {R"("paths": ["s/b*"], "rule": "no-select-ops")",
        R"("paths": ["s"], "rule": "deny-op")",
        R"("paths": ["s"], "rule": "no-select-ops", "op": "Svd")"}) {
    dir().Write("policy", R"({"waivers": [{"reason": "r", )" + waiver + "}]}");
    const Result result =
        Run("toco-audit s/a.bin --policy policy --no-select-ops");
    EXPECT_EQ(result.status, 1) << waiver;
    EXPECT_THAT(result.err, HasSubstr("is unused")) << waiver;
  }
  dir().Write(
      "policy",
      R"({"waivers": [{"reason": "A test", "paths": ["bad.*"], "rule": "unreadable"}]})");
  EXPECT_THAT(Output("touch bad.tflite; toco-audit bad.tflite --policy policy"),
              HasSubstr("1 waived"));
}

TEST_F(AuditTest, OnePassWritesSeveralOutputs) {
  const std::string audit = "toco-audit s --no-select-ops ";
  EXPECT_EQ(
      Run(audit + "-o a.sarif -o a.xml -o a.html -o a.jsonl -o a.csv").status,
      1);
  for (const auto& [name, format] : {std::pair("a.sarif", "sarif"),
                                     {"a.xml", "junit"},
                                     {"a.html", "html"},
                                     {"a.jsonl", "jsonl"},
                                     {"a.csv", "csv"}})
    EXPECT_EQ(dir().Read(name), Run(audit + "--format " + format).out) << name;
  EXPECT_THAT(Refusal(audit + "-o b.sarif -o s/a.bin"), HasSubstr("s/a.bin"));
}

}  // namespace
}  // namespace toco_log::test
