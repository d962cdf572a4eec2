#include "libtoco_log/src/model/graph_hash.h"

#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/sha256.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using Change = std::function<void(TfliteBuilder&)>;

std::string HashAfter(const Change& change) {
  TfliteBuilder builder = TfliteBuilder::Small();
  change(builder);
  return GraphHashHex(builder.Read());
}

// Users store these hashes, so this stream must never change.
TEST(GraphHashTest, IsOfTheDocumentedStream) {
  const std::vector<std::vector<int>> numbers = {
      {1},                 // Subgraphs.
      {1, 0, 0, 2, 1, 4},  // Inputs: the new tensor 0, float [1,4].
      {1, 0, 1},           // Operators: ADD, version 1.
      {2, 0},              // Its inputs: tensor 0 again,
      {1, 0, 2, 1, 4},     // and the new tensor 1.
      {1, 2, 0, 2, 1, 4},  // Its outputs.
      {0},                 // The subgraphs that it calls.
      {1, 2},              // The subgraph's outputs.
  };
  std::string zigzag;
  for (const std::vector<int>& part : numbers) {
    for (const int number : part) zigzag += static_cast<char>(2 * number);
  }
  EXPECT_EQ(GraphHashHex(TfliteBuilder::Small().Read()),
            Sha256Hex(Bytes(zigzag)));
}

TEST(GraphHashTest, IgnoresWeightsNamesAndNumbering) {
  const std::vector<Change> changes = {
      [](auto& m) { m.model().buffers[1]->data[0] = 9; },
      [](auto& m) { m.tensor(0).name = "renamed"; },
      [](auto& m) { m.AddMetadata("min_runtime_version", "2.0.0"); },
      [](auto& m) { m.op(0).opcode_index = m.AddCode(kAdd); },
      [](auto& m) {
        std::swap(m.subgraph().tensors[1], m.subgraph().tensors[2]);
        m.op(0).inputs = {0, 2};
        m.op(0).outputs = m.subgraph().outputs = {1};
      },
  };
  for (const Change& change : changes) {
    EXPECT_EQ(HashAfter(change), GraphHashHex(TfliteBuilder::Small().Read()));
  }
}

TEST(GraphHashTest, CoversOpsVersionsWiringShapesAndTypes) {
  const std::vector<Change> changes = {
      [](auto& /*unchanged*/) {},
      [](auto& m) { m.op(0).opcode_index = m.AddCode(kConv2d); },
      [](auto& m) { m.op(0).opcode_index = m.AddCode(kAdd, 2); },
      [](auto& m) { m.op(0).opcode_index = m.AddCustomCode("Add"); },
      [](auto& m) { m.op(0).opcode_index = m.AddCustomCode("FlexAdd"); },
      [](auto& m) {
        m.op(0).inputs = {1, 0};
      },
      [](auto& m) {
        m.op(0).inputs = {0, -1};
      },
      [](auto& m) { m.subgraph().outputs = {1}; },
      [](auto& m) {
        m.tensor(1).shape = {4, 1};
      },
      [](auto& m) {
        m.tensor(0).shape_signature = {-1, 4};
      },
      [](auto& m) { m.tensor(2).type = kInt8; },
      [](auto& m) { m.tensor(2).type = 100; },
      [](auto& m) { m.tensor(2).type = 101; },
      [](auto& m) { Append(m.model().subgraphs); },
  };
  std::set<std::string> hashes;
  for (const Change& change : changes) hashes.insert(HashAfter(change));
  EXPECT_EQ(hashes.size(), changes.size());
}

}  // namespace
}  // namespace toco_log::test
