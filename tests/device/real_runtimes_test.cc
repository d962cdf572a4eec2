#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/json.h"
#include "tests/support/files.h"
#include "tests/support/model_text.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

// Calls `compare` with our check of each labelled model, and with what the real
// runtime did.
void ForEachLabel(Target target, const auto& compare) {
  size_t count = 0;
  for (const auto& [labels, folder] :
       {std::pair("corpus", "corpus/tflite/"), {"models", "devices/models/"}}) {
    const std::string lines =
        ReadFile(SharedPath(fmt::format("devices/{}.jsonl", labels)));
    for (const std::string_view line : Split(lines, '\n')) {
      const Json label = Json::parse(line);
      const std::string name = label.at("model");
      SCOPED_TRACE(name);
      const LoadedModel loaded = ValueOf(LoadModel(SharedPath(folder + name)));
      compare(ValueOf(CheckDevice(loaded, {target})),
              label.at(std::string(TargetKey(target))), loaded.model);
      ++count;
    }
  }
  EXPECT_GT(count, 100);
}

bool HasOp(const Model& model, const auto& field, const auto& value) {
  return std::ranges::count(model.op_types, value, field) > 0;
}

TEST(RealRuntimesTest, Micro) {
  SKIP_WITHOUT_SHARED();
  ForEachLabel(Target::kMicro, [](const DeviceCheck& check, const Json& real,
                                  const Model& model) {
    if (HasOp(model, &OpType::name, "ethos-u")) return;  // It had no driver.
    EXPECT_EQ(check.verdict().passed(), real.at("result") == "runs")
        << Join(Reasons(check), "\n");
    if (!check.verdict().passed() || real.at("result") != "runs") return;
    const Arena arena = check.arena.value_or(Arena());
    const uint64_t smallest = real.at("smallest_arena");
    EXPECT_EQ(arena.head_bytes, real.at("head_bytes"));
    EXPECT_GE(arena.bytes, smallest);
    EXPECT_LE(arena.bytes, smallest + (smallest / 20) + 2048);
  });
}

TEST(RealRuntimesTest, LiteRt) {
  SKIP_WITHOUT_SHARED();
  ForEachLabel(Target::kLiteRt, [](const DeviceCheck& check, const Json& real,
                                   const Model& model) {
    // That interpreter had the Flex delegate, and fewer types in BATCH_MATMUL.
    if (HasOp(model, &OpType::kind, OpKind::kSelect) ||
        real.at("result") == "crashes" ||
        Contains(real.value("message", ""), "BATCH_MATMUL"))
      return;
    EXPECT_EQ(check.verdict().passed(), real.at("result") == "loads")
        << Join(Reasons(check), "\n");
  });
}

TEST(RealRuntimesTest, Gpu) {
  SKIP_WITHOUT_SHARED();
  ForEachLabel(Target::kGpu, [](const DeviceCheck& check, const Json& real,
                                const Model& /*model*/) {
    if (real.is_null()) return;
    EXPECT_EQ(check.nodes, real.at("nodes"));
    EXPECT_EQ(Json(check.gpu_nodes), real.at("gpu_nodes"));
    EXPECT_EQ(check.verdict().passed(),
              real.at("gpu_nodes").size() == check.nodes);
  });
}

}  // namespace
}  // namespace toco_log::test
