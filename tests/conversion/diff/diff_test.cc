#include "libtoco_log/conversion/diff.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "libtoco_log/conversion/conversion_log.h"
#include "tests/conversion/diff/diff_fixture.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(DiffTest, TheTimeAndTheOsAreNoDifference) {
  ModelOrLog log = LogOf(Unedited());
  log.log.set_log_generation_ts(1);
  log.log.set_os_version("Darwin");
  EXPECT_THAT(Changes(log, Unedited()), IsEmpty());
  EXPECT_THAT(Changes(Unedited(), Unedited()), IsEmpty());
  EXPECT_THAT(ValueOf(Diff(Unedited(), Unedited())).not_checked(), IsEmpty());
}

TEST(DiffTest, TellsOfOpsAndTheRuntime) {
  const Edit gelu = [](auto& m) { m.op(0).opcode_index = m.AddCode(kGelu); };
  const auto expected =
      ElementsAre("op_removed|ADD|1 built_in|", "op_added|GELU||1 built_in",
                  "runtime||1.5.0|2.9.0");
  EXPECT_THAT(ChangesBy(gelu), expected);
  EXPECT_THAT(Changes(LogOf(Unedited()), LogOf(Edited(gelu))), expected);
  EXPECT_THAT(ChangesBy([](auto& m) {
                m.AddOp(0, {0, 1}, {2});
              }),
              ElementsAre("op_count|ADD|1|2", "ops||1|2"));
  EXPECT_THAT(
      ChangesBy([](auto& m) { m.op(0).opcode_index = m.AddCode(kAdd, 2); }),
      ElementsAre("op_version|ADD|1|2", "runtime||1.5.0|1.14.0"));
  EXPECT_THAT(
      Changes(
          Edited([](auto& m) { m.AddOp(m.AddCustomCode("Erf"), {}, {}); }),
          Edited([](auto& m) { m.AddOp(m.AddCustomCode("FlexErf"), {}, {}); })),
      ElementsAre("op_kind|Erf|custom|select"));
}

TEST(DiffTest, TellsOfInputsAndOutputs) {
  EXPECT_THAT(ChangesBy([](auto& m) {
                m.tensor(0).shape_signature = {-1, 4};
              }),
              ElementsAre("input|x|float [1,4]|float [-1,4]"));
  EXPECT_THAT(ChangesBy([](auto& m) { m.tensor(2).name = "z"; }),
              ElementsAre("output|y|float [1,4]|", "output|z||float [1,4]"));
  EXPECT_THAT(Changes(LogOf(Unedited()),
                      Edited([](auto& m) { m.tensor(2).type = kInt8; })),
              ElementsAre("output|types|float|int8"));
}

TEST(DiffTest, AChangeOfWeightsAloneIsJustThat) {
  const Edit rescale = [](auto& m) { Quantize(m.tensor(1), {0.5}); };
  for (const Edit& edit : {Edit(ChangeWeights), rescale}) {
    EXPECT_THAT(ChangesBy(edit), ElementsAre(StartsWith("weights|")));
    EXPECT_TRUE(ValueOf(Diff(Unedited(), Edited(edit))).weights_only());
  }
  EXPECT_TRUE(
      ValueOf(Diff(LogOf(Unedited()), Edited(ChangeWeights))).weights_only());
}

TEST(DiffTest, TheScaleOfAnInputOrAnOutputIsNotAWeight) {
  const ModelOrLog before = Edited([](auto& m) { Quantize(m.tensor(0), {1}); });
  const ModelOrLog after = Edited([](auto& m) {
    Quantize(m.tensor(0), {0.5});
    ChangeWeights(m);
  });
  EXPECT_THAT(Changes(before, after),
              ElementsAre("quantization|input x|scale 1, zero point -128|scale "
                          "0.5, zero point -128",
                          StartsWith("weights|")));
  EXPECT_FALSE(ValueOf(Diff(before, after)).weights_only());
  EXPECT_THAT(ChangesBy([](auto& m) { Quantize(m.tensor(2), {2}); }),
              ElementsAre("quantization|output y||scale 2, zero point -128"));
}

TEST(DiffTest, SeesAChangeInsideTheOptionsOrAnInnerScale) {
  const auto with = [](int32_t stride, float scale) {
    return Edited([=](auto& m) {
      tflite::Conv2DOptionsT conv;
      conv.stride_w = stride;
      m.op(0).builtin_options.Set(conv);
      m.op(0).intermediates = {m.AddTensor("inner", {})};
      Quantize(m.tensor(3), {scale});
    });
  };
  EXPECT_THAT(Changes(with(1, 1), with(1, 1)), IsEmpty());
  EXPECT_THAT(Changes(with(1, 1), with(2, 1)),
              ElementsAre(StartsWith("options|")));
  EXPECT_THAT(Changes(with(1, 1), with(1, 2)),
              ElementsAre(StartsWith("quantization|inner tensors")));
}

TEST(DiffTest, OtherChangesAreNotTakenForWeights) {
  const std::vector<std::pair<Edit, std::string>> edits = {
      {[](auto& m) { m.tensor(1).shape = {4}; }, "tensors|"},
      {[](auto& m) {
         m.op(0).inputs = {1, 0};
       },
       "wiring|"},
      {[](auto& m) { m.op(0).custom_options = {1}; }, "options|"},
      {[](auto& m) { m.op(0).builtin_options.Set(tflite::ReshapeOptionsT()); },
       "options|"},
      {[](auto& m) { m.tensor(2).is_variable = true; }, "options|"},
      {[](auto& m) { m.tensor(1).name = "renamed"; }, "other|"},
  };
  for (const auto& [edit, change] : edits) {
    EXPECT_THAT(ChangesBy(edit), ElementsAre(StartsWith(change)));
    EXPECT_FALSE(ValueOf(Diff(Unedited(), Edited(edit))).weights_only());
  }
}

TEST(DiffTest, SaysWhatALogDoesNotTell) {
  for (const HashKind hash : {HashKind::kGraph, HashKind::kNone}) {
    const ModelDiff diff =
        ValueOf(Diff(LogOf(Unedited(), hash), Edited(ChangeWeights)));
    EXPECT_FALSE(diff.different());
    EXPECT_THAT(diff.not_checked(), Contains(StartsWith("weights")));
  }
}

TEST(DiffTest, TranslatesTocosLogAndLeavesOutTheRuntime) {
  const ModelOrLog model =
      ModelWith(ReadFile(SourcePath("tests/data/toco/model.tflite")));
  const ModelDiff diff = ValueOf(Diff(
      ValueOf(LoadModelOrLog(SourcePath("tests/data/toco/toco_log_after.pb"))),
      model));
  EXPECT_FALSE(diff.different());
  EXPECT_THAT(diff.not_checked(), Contains(HasSubstr("the runtime")));

  LogOptions options;
  options.op_naming = OpNaming::kToco;
  ModelOrLog ours;
  ours.log = ValueOf(MakeConversionLog(*model.loaded, options));
  EXPECT_THAT(Changes(ours, model), IsEmpty());
}

TEST(DiffTest, AFailureDiffersFromASuccess) {
  ModelOrLog failure;
  failure.log = ValueOf(MakeFailureLog());
  EXPECT_THAT(Changes(Unedited(), failure),
              Contains("status||succeeded|failed"));
}

TEST(DiffTest, ComparesGraphs) {
  const auto graph = [](std::string_view value, std::string_view padding) {
    return Nodes(
        fmt::format("x Placeholder\nw Const value={}\ny Conv2D x w padding={}",
                    value, padding));
  };
  const ModelOrLog before = ModelWith(graph("1", "SAME"));
  EXPECT_THAT(Changes(before, ModelWith(graph("2", "SAME"))),
              ElementsAre(StartsWith("weights|")));
  EXPECT_THAT(Changes(before, ModelWith(graph("1", "VALID"))),
              ElementsAre(StartsWith("options|")));
  EXPECT_THAT(Changes(before, ModelWith(Wire(graph("1", "SAME")))),
              ElementsAre(StartsWith("other|")));
}

}  // namespace
}  // namespace toco_log::test
