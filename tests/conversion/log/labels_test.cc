#include "libtoco_log/src/conversion/log/labels.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

TEST(LabelsTest, AreSortedEscapedAndReadBack) {
  TocoConversionLog log;
  log.set_os_version("Linux;OSVer=6.1;");
  const Labels labels = {{"note", "50%3B; a=b\n;label.x=é"},
                         {"branch", "main"}};
  AddLabels(labels, log);
  EXPECT_EQ(log.os_version(),
            "Linux;OSVer=6.1;label.branch=main;"
            "label.note=50%253B%3B a=b%0A%3Blabel.x=é;");
  EXPECT_EQ(ReadLabels(log), labels);
}

TEST(LabelsTest, ReplaceThoseWithTheSameKey) {
  TocoConversionLog log;
  log.set_os_version("Linux;label.a=1;label.c=3");
  AddLabels({}, log);
  EXPECT_EQ(log.os_version(), "Linux;label.a=1;label.c=3");
  AddLabels({{"a", "9"}, {"b", "2"}}, log);
  EXPECT_EQ(log.os_version(), "Linux;label.a=9;label.b=2;label.c=3;");
}

TEST(LabelsTest, BadArgumentsAreRefused) {
  const auto refusal = [](const std::vector<std::string>& arguments) {
    return std::string(MessageOf(ParseLabels(arguments).status()));
  };
  using testing::HasSubstr;
  EXPECT_EQ(refusal({"ci/job.id-1_=a=b"}), "");
  EXPECT_EQ(refusal({"main"}), "'main' is not KEY=VALUE");
  EXPECT_EQ(refusal({"a=1", "a=1"}), "the key 'a' is given twice");
  EXPECT_THAT(refusal({"=1"}), HasSubstr("a key is made of"));
  EXPECT_THAT(refusal({"a;b=1"}), HasSubstr("a key is made of"));
  EXPECT_THAT(refusal({"a="}), HasSubstr("empty"));
  EXPECT_THAT(refusal({"a=\xff"}), HasSubstr("not UTF-8"));
  EXPECT_THAT(refusal({"day=1"}), HasSubstr("another key"));
  EXPECT_THAT(refusal({"version=1"}), HasSubstr("another key"));
}

}  // namespace
}  // namespace toco_log
