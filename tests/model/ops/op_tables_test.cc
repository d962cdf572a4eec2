#include "libtoco_log/src/model/ops/op_tables.h"

#include <gtest/gtest.h>

#include "libtoco_log/src/model/ops/op_definition.h"
#include "libtoco_log/src/model/ops/release.h"

namespace toco_log::test {
namespace {

TEST(OpTablesTest, FindRowsAndAdmitGaps) {
  EXPECT_EQ(BuiltinOpName(0), "ADD");
  EXPECT_EQ(BuiltinOpName(150), "GELU");
  EXPECT_EQ(BuiltinOpName(9000), "BUILTIN_9000");
  EXPECT_EQ(TocoOpName("CONV_2D"), "Conv");
  EXPECT_EQ(TocoOpName("GELU"), std::nullopt);
  EXPECT_EQ(FirstRuntimeWith("FULLY_CONNECTED", 12), "2.17.0");
  EXPECT_EQ(FirstRuntimeWith("FULLY_CONNECTED", 99), std::nullopt);
  EXPECT_EQ(BuiltinNamed("Conv"), "CONV_2D");
  EXPECT_EQ(BuiltinNamed("BatchToSpaceND"), "BATCH_TO_SPACE_ND");
  EXPECT_EQ(BuiltinNamed("ReorderAxes"), std::nullopt);
  EXPECT_TRUE(IsTensorFlowOp("Erf"));
  EXPECT_FALSE(IsTensorFlowOp("erf"));
}

TEST(ReleaseTest, AShortLimitCoversItsPatches) {
  EXPECT_TRUE(ReleaseCovers("2.14", "2.14.1"));
  EXPECT_TRUE(ReleaseCovers("2.14", "2.9.0"));
  EXPECT_FALSE(ReleaseCovers("2.14.0", "2.14.1"));
  EXPECT_FALSE(ReleaseCovers("2.9", "2.14.0"));
  EXPECT_TRUE(IsReleaseNumber("2.14.0"));
  for (const char* text :
       {"", "2.", "2..1", "v2", "2,14", "1.2.3.4", "99999999999"}) {
    EXPECT_FALSE(IsReleaseNumber(text)) << text;
  }
}

TEST(ReleaseTest, ComparesAsNumbers) {
  EXPECT_TRUE(IsEarlierRelease("2.9.0", "2.14.0"));
  EXPECT_FALSE(IsEarlierRelease("2.14.0", "2.9.0"));
  EXPECT_FALSE(IsEarlierRelease("2.14", "2.14.0"));
  EXPECT_TRUE(IsEarlierRelease("", "1.5.0"));
}

TEST(OpTablesTest, AKernelThatShippedLateHasItsRealRelease) {
  EXPECT_EQ(FirstRuntimeWith("SELECT_V2", 2), "2.14.0");
  EXPECT_EQ(FirstRuntimeWith("FULLY_CONNECTED", 10), "2.13.0");
  EXPECT_EQ(FirstRuntimeWith("EXP", 2), "2.13.0");
  EXPECT_EQ(FirstRuntimeWith("CAST", 7), "2.19.0");
  EXPECT_EQ(FirstRuntimeWith("STABLEHLO_CBRT", 1), std::nullopt);
  EXPECT_EQ(FirstLiteRtWith("TRANSPOSE", 7), "1.2.0");
}

}  // namespace
}  // namespace toco_log::test
