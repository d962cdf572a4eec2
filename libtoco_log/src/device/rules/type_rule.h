#ifndef LIBTOCO_LOG_SRC_DEVICE_RULES_TYPE_RULE_H_
#define LIBTOCO_LOG_SRC_DEVICE_RULES_TYPE_RULE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/src/device/rules/node_view.h"

namespace toco_log {

// A set of element types, with a bit for each.
using TypeSet = uint64_t;

constexpr TypeSet TypeBit(ElementType type) {
  return TypeSet{1} << static_cast<unsigned>(type);
}

// Parses names such as "f32/i8", or "*" for every type of a .tflite model.
TypeSet ParseTypeSet(std::string_view names);

// The combinations of operand types that a kernel takes, in the notation of
// tables/README.md.
class TypeRule {
 public:
  // An empty text allows anything.
  explicit TypeRule(std::string_view text);

  // Refuses `node` unless one of the combinations fits it.
  void Check(NodeView& node) const;

 private:
  // The last set of each list also stands for any further operands.
  struct Combination {
    std::vector<TypeSet> inputs;
    std::vector<TypeSet> outputs;

    TypeSet At(Operand operand) const;
  };

  bool Fits(const NodeView& node) const;
  std::string Remedy(const NodeView& node) const;

  std::vector<Combination> combinations_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_RULES_TYPE_RULE_H_
