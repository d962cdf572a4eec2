// tests/interop/remedies_test.py proves the remedies with the real converter.

#include "libtoco_log/src/advice/advice.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "libtoco_log/src/advice/causes.h"
#include "libtoco_log/src/advice/op_remedies.h"
#include "libtoco_log/src/report/text/errors_view.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> SubjectsOf(const std::vector<Advice>& remedies) {
  std::vector<std::string> subjects;
  subjects.reserve(remedies.size());
  for (const Advice& advice : remedies) subjects.push_back(advice.subject);
  return subjects;
}

TEST(AdviceTest, TheMostSpecificComesFirst) {
  ConversionErrors errors;
  EXPECT_THAT(AdviseOn(errors), testing::IsEmpty());
  errors.add_select_ops("Erf");
  errors.add_custom_ops("Erfc");
  errors.add_unsupported_ops("CONV_2D");
  errors.add_unsupported_ops("Mystery");
  errors.add_unsupported_ops("TensorListReserve");
  errors.add_fallback_ops("GATHER");
  errors.add_causes("arena_too_small");
  errors.add_causes("tensor_list");  // The remedy for its op says it all.
  const std::vector<Advice> advice = AdviseOn(errors);
  ASSERT_THAT(
      SubjectsOf(advice),
      ElementsAre("TensorListReserve", "Erf, Erfc", "arena_too_small",
                  "Select ops (Erf)", "Custom ops (Erfc)",
                  "Unsupported ops (Mystery)", "Refused built-ins (CONV_2D)",
                  "Ops left to the CPU (GATHER)"));
  EXPECT_THAT(advice[2].text,
              HasSubstr(std::string(FindCause("arena_too_small")->remedy)));
}

TEST(AdviceTest, ARemedyForAVersionIsOnlyForThatVersion) {
  ConversionErrors errors;
  ConversionErrors::BuiltinOp& op = *errors.add_builtin_ops();
  op.set_op("FULLY_CONNECTED");
  op.set_version(12);
  EXPECT_THAT(AdviseOn(errors).front().python, HasSubstr("per_channel"));
  op.set_version(11);
  EXPECT_THAT(SubjectsOf(AdviseOn(errors)),
              ElementsAre("Built-ins that are too new (FULLY_CONNECTED)"));
}

TEST(AdviceTest, APredictedReasonPicksAmongTheRemediesOfAnOp) {
  ConversionErrors errors;
  errors.add_select_ops("Conv2D");
  const auto with_reason = [&](const std::string& reason) {
    return AdviseOn(errors, {{"Conv2D", {reason}}});
  };
  const auto says = [](const char* words) {
    return testing::Field(&Advice::text, HasSubstr(words));
  };
  EXPECT_THAT(AdviseOn(errors),
              ElementsAre(says("float16"), says("channels"), says("Flex")));
  EXPECT_THAT(with_reason("T=float16"),
              ElementsAre(says("float16"), says("Flex")));
  EXPECT_THAT(with_reason("a dynamic last size"),
              ElementsAre(says("channels"), says("Flex")));
  EXPECT_THAT(with_reason("T=int32"), ElementsAre(says("Flex")));
}

TEST(AdviceTest, ALongListIsAbridged) {
  ConversionErrors errors;
  for (int op = 100; op < 200; ++op)
    errors.add_custom_ops("Op" + std::to_string(op));
  EXPECT_THAT(SubjectsOf(AdviseOn(errors)),
              ElementsAre(testing::EndsWith("Op129 and 70 more)")));
}

TEST(AdviceTest, IsFormattedForATerminal) {
  EXPECT_EQ(FormatAdvice({"A\x1b", "Write:", "y = x"}),
            "A\\x1b: Write:\n    y = x\n");
  EXPECT_EQ(FormatAdvice({"A", "Wait."}), "A: Wait.\n");
}

TEST(AdviceTest, AColonAnnouncesEachLineOfPython) {
  for (const OpRemedy& remedy : AllOpRemedies())
    EXPECT_EQ(remedy.advice.back(), remedy.python.empty() ? '.' : ':')
        << remedy.ops;
}

}  // namespace
}  // namespace toco_log::test
