#include "libtoco_log/src/model/content_hashes.h"

#include <cstdint>
#include <map>
#include <set>
#include <type_traits>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/model/ports.h"

namespace toco_log {
namespace {

// Hashes a number, or a string or list with its length in front.
template <typename Value>
void AddBytes(Sha256& hash, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    hash.Update({reinterpret_cast<const char*>(&value), sizeof value});
  } else {
    AddBytes(hash, value.size());
    hash.Update({reinterpret_cast<const char*>(value.data()),
                 value.size() * sizeof *value.data()});
  }
}

// Visits tensors in order of use, which does not depend on how the file numbers
// them.
class ContentHasher {
 public:
  explicit ContentHasher(const LoadedModel& loaded) : loaded_(loaded) {}

  absl::StatusOr<ContentHashes> Hash() && {
    for (const Signature& entry : EntryPoints(loaded_.model)) {
      const auto& tensors = loaded_.model.subgraphs[entry.subgraph].tensors;
      for (const Direction direction : kDirections) {
        for (const Signature::Port& port : PortsOf(entry, direction))
          ports_.insert(&tensors[port.tensor]);
      }
    }
    for (const Subgraph& subgraph : loaded_.model.subgraphs) {
      seen_.assign(subgraph.tensors.size(), false);
      AddTensors(subgraph.inputs, subgraph);
      for (const Operator& op : subgraph.operators) {
        AddOptions(op);
        for (const Indices* list : {&op.inputs, &op.outputs, &op.intermediates})
          AddTensors(*list, subgraph);
      }
      AddTensors(subgraph.outputs, subgraph);
      for (const Node& node : subgraph.nodes) AddAttributes(node);
    }
    if (IsOverLimit()) return LimitError("its buffers overlap many times over");
    return ContentHashes{std::move(options_).Finish(),
                         std::move(quantization_).Finish(),
                         std::move(weights_).Finish()};
  }

 private:
  void AddOptions(const Operator& op) {
    for (const Option& option : op.options) {
      std::visit([&](const auto& value) { Add(options_, option.name, value); },
                 option.value);
    }
    Add(options_, Digest(op.custom_options), op.intermediates.size());
  }

  void AddAttributes(const Node& node) {
    for (const auto& [name, value] : node.attributes) {
      // These two differ from one save to the next.
      if (name != "shared_name" && name != "debug_name")
        Add(options_, name, value);
    }
    options_.Update("\n");
  }

  void AddTensors(const Indices& indices, const Subgraph& subgraph) {
    for (const int32_t index : indices) {
      if (index == kOmittedTensor || seen_[index]) continue;
      seen_[index] = true;
      const Tensor& tensor = subgraph.tensors[index];
      Add(options_, tensor.stored_shape, tensor.is_variable);
      if (!tensor.buffer && ports_.contains(&tensor)) continue;
      Sha256& hash =
          tensor.buffer ? HashForConstant(index, subgraph) : quantization_;
      Add(hash, DigestOfTensor(index, subgraph));
      if (const Quantization* q = tensor.quantization.get()) {
        Add(hash, q->scales, q->zero_points, q->scales.size() > 1 ? q->axis : 0,
            q->block_size, q->axes, Digest(q->custom_parameters),
            DigestOfTensor(q->scale_tensor, subgraph),
            DigestOfTensor(q->zero_point_tensor, subgraph));
      }
      if (!tensor.sparsity) continue;
      Add(hash, tensor.sparsity->traversal_order, tensor.sparsity->block_map);
      for (const Sparsity::Dimension& one : tensor.sparsity->dimensions)
        Add(hash, one.is_compressed, one.dense_size, Digest(one.segments),
            Digest(one.indices));
    }
  }

  // Training does not change a .tflite model's axes, sizes and indices.
  Sha256& HashForConstant(int32_t index, const Subgraph& subgraph) {
    const Tensor& tensor = subgraph.tensors[index];
    const bool is_option = !IsGraph(loaded_.model) && !tensor.quantization &&
                           (tensor.type == ElementType::kInt32 ||
                            tensor.type == ElementType::kInt64) &&
                           subgraph.small_constants.contains(index);
    return is_option ? options_ : weights_;
  }

  static void Add(Sha256& hash, const auto&... values) {
    (AddBytes(hash, values), ...);
  }

  std::string DigestOfTensor(int32_t index, const Subgraph& subgraph) {
    if (index == kOmittedTensor || !subgraph.tensors[index].buffer) return "";
    return Digest(loaded_.model.buffers[*subgraph.tensors[index].buffer]);
  }

  std::string Digest(const Buffer& buffer) {
    if (buffer.size == 0 || !buffer.external_file.empty()) return "";
    std::string& digest = digest_by_range_[{buffer.offset, buffer.size}];
    if (digest.empty()) {
      hashed_bytes_ += buffer.size;
      if (!IsOverLimit())
        digest = Sha256Hex(
            loaded_.data.Slice(buffer.offset, buffer.size).value_or(Bytes()));
    }
    return digest;
  }

  bool IsOverLimit() const { return hashed_bytes_ / 4 > loaded_.data.size(); }

  const LoadedModel& loaded_;
  Sha256 options_;
  Sha256 quantization_;
  Sha256 weights_;
  std::set<const Tensor*> ports_;
  std::vector<bool>
      seen_;  // Whether each tensor of the current subgraph was seen.
  std::map<std::pair<uint64_t, uint64_t>, std::string> digest_by_range_;
  uint64_t hashed_bytes_ = 0;
};

}  // namespace

absl::StatusOr<ContentHashes> HashContent(const LoadedModel& loaded) {
  return ContentHasher(loaded).Hash();
}

}  // namespace toco_log
