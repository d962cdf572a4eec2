#include "libtoco_log/src/summary/weights/variable_names.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "proto/tensorflow_checkpoint.pb.h"

namespace toco_log {
namespace {

// A key without TensorFlow's markers and escapes.
std::string ObjectPath(const std::string& key) {
  const std::string path =
      absl::StrReplaceAll(key, {{"/.ATTRIBUTES/VARIABLE_VALUE", ""},
                                {"/.ATTRIBUTES/", "/"},
                                {"/.OPTIMIZER_SLOT/", "/"},
                                {"..", "."},
                                {".S", "/"}});
  return path.empty() ? key : path;
}

// Whether `name` is empty, or is the default "Variable" or "Variable_3".
bool IsDefaultName(std::string_view name) {
  return name.empty() ||
         (TakePrefix("Variable", name) && HasOnly(name, "_0123456789"));
}

// Keras 3 exports each variable twice, the second time in "_all_variables".
void SkipKerasCopies(std::span<CheckpointVariable> variables) {
  const auto is_copy = [](const CheckpointVariable& variable) {
    return variable.key.starts_with("_all_variables/");
  };
  using Identity = std::tuple<std::string, size_t, uint32_t>;
  const auto identity = [](const CheckpointVariable& variable) {
    const StoredTensor& stored = variable.slices.front();
    return Identity(variable.name, stored.data.size(), stored.masked_crc);
  };
  std::set<Identity> originals;
  for (const CheckpointVariable& variable : variables) {
    if (!is_copy(variable)) originals.insert(identity(variable));
  }
  for (CheckpointVariable& variable : variables) {
    if (!is_copy(variable) || !originals.contains(identity(variable))) continue;
    variable.skip_reason = InvalidError("it is a copy of {}", variable.name);
    variable.name.clear();
  }
}

}  // namespace

void NameVariables(const tf::ObjectGraph& graph,
                   std::span<CheckpointVariable> variables) {
  std::map<std::string, std::string> name_by_key;
  for (const tf::ObjectGraph::Node& node : graph.nodes()) {
    for (const tf::ObjectGraph::Attribute& attribute : node.attributes())
      name_by_key[attribute.checkpoint_key()] = attribute.full_name();
  }
  for (CheckpointVariable& variable : variables)
    variable.name = name_by_key[variable.key];
  SkipKerasCopies(variables);

  std::map<std::string, size_t> uses;
  for (const CheckpointVariable& variable : variables) ++uses[variable.name];
  for (CheckpointVariable& variable : variables) {
    std::string& name = variable.name;
    const std::string path = ObjectPath(variable.key);
    if (IsDefaultName(name)) {
      name = path;
    } else if (uses[name] > 1) {
      // The path tells apart variables of one name.
      name = ("/" + path).ends_with("/" + name) ? path : path + "/" + name;
    }
  }
}

}  // namespace toco_log
