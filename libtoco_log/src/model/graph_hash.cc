#include "libtoco_log/src/model/graph_hash.h"

#include <google/protobuf/wire_format_lite.h>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/io/proto/varint.h"

namespace toco_log {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

constexpr int64_t kAbsent = -1;

// Writes the graph as a stream of numbers. Every list has its length in front,
// so two different graphs never give the same stream.
class GraphHasher {
 public:
  std::string Hash(const Model& model) && {
    AddSize(model.subgraphs.size());
    for (const Subgraph& subgraph : model.subgraphs) {
      numbers_.assign(subgraph.tensors.size(), kAbsent);
      next_number_ = 0;
      AddTensors(subgraph.inputs, subgraph);
      AddSize(subgraph.operators.size());
      for (const Operator& op : subgraph.operators) {
        AddType(model.op_types[op.type]);
        AddTensors(op.inputs, subgraph);
        AddTensors(op.outputs, subgraph);
        AddList(op.called_subgraphs);
      }
      AddTensors(subgraph.outputs, subgraph);
    }
    hash_.Update(pending_);
    return std::move(hash_).Finish();
  }

 private:
  // Hashes codes, not names, because a name may change with newer op tables.
  void AddType(const OpType& type) {
    Add(type.code.value_or(kAbsent));
    if (!type.code) {
      Add(type.kind == OpKind::kSelect ? 1 : 0);
      AddSize(type.name.size());
      pending_ += type.name;
    }
    Add(type.version.value_or(kAbsent));
  }

  // A tensor is numbered, and described, where it is first used.
  void AddTensors(const Indices& indices, const Subgraph& subgraph) {
    AddSize(indices.size());
    for (const int32_t index : indices) {
      if (index == kOmittedTensor) {
        Add(kAbsent);
        continue;
      }
      int64_t& number = numbers_[index];
      const bool is_new = number == kAbsent;
      if (is_new) number = next_number_++;
      Add(number);
      if (!is_new) continue;
      const Tensor& tensor = subgraph.tensors[index];
      Add(tensor.type_code);
      if (tensor.shape) {
        AddList(*tensor.shape);
      } else {
        Add(kAbsent);
      }
    }
  }

  void AddList(const auto& list) {
    AddSize(list.size());
    for (const int64_t value : list) Add(value);
  }

  void AddSize(size_t size) { Add(static_cast<int64_t>(size)); }

  // As a zigzag varint, which is the same on any machine.
  void Add(int64_t value) {
    AppendVarint(Wire::ZigZagEncode64(value), pending_);
    constexpr size_t kBatchBytes = 4096;
    if (pending_.size() >= kBatchBytes) {
      hash_.Update(pending_);
      pending_.clear();
    }
  }

  Sha256 hash_;
  std::string pending_;
  std::vector<int64_t>
      numbers_;  // The number of each tensor of the current subgraph.
  int64_t next_number_ = 0;
};

}  // namespace

std::string GraphHashHex(const Model& model) {
  return GraphHasher().Hash(model);
}

}  // namespace toco_log
