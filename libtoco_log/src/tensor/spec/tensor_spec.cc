#include "libtoco_log/tensor/tensor_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/tensor/spec/append_numbers.h"
#include "libtoco_log/src/tensor/spec/spec_json.h"

namespace toco_log {
namespace {

using enum ElementType;

constexpr std::array kSpecTypes = {kFloat32, kFloat64, kInt8,  kInt16,
                                   kInt32,   kInt64,   kUint8, kUint16,
                                   kUint32,  kUint64};

std::string CppName(ElementType type) {
  if (type == kFloat32) return "float";
  if (type == kFloat64) return "double";
  return std::string(ElementTypeName(type)) + "_t";
}

}  // namespace

absl::StatusOr<TensorSpec> TensorSpec::Create(std::string name,
                                              ElementType type,
                                              std::vector<int64_t> shape,
                                              int port) {
  if (name.empty()) return InvalidError("a tensor's name is empty");
  if (port < 0) return InvalidError("{}: its port is negative", name);
  if (std::ranges::count(kSpecTypes, type) == 0) {
    return InvalidError("{}: a spec cannot have the type {}", name,
                        ElementTypeName(type));
  }
  const size_t element_bytes = ElementBits(type) / 8;
  const uint64_t most = (uint64_t{1} << 30) / element_bytes;
  size_t count = 1;
  for (const int64_t size : shape) {
    if (size < 1)
      return InvalidError("{}: its shape has the size {}", name, size);
    if (std::cmp_greater(size, most / count)) {
      return LimitError("{}: its shape is past the limit of 1 GiB", name);
    }
    count *= size;
  }
  return TensorSpec({std::move(name), port, type, std::move(shape), count,
                     count * element_bytes});
}

absl::StatusOr<TensorSpec> ToTensorSpec(const Json& json) {
  const auto field = [&](const char* key) -> const Json& {
    static const Json absent;
    return json.contains(key) ? json[key] : absent;
  };
  if (!field("name").is_string())
    return InvalidError("a spec needs a string 'name'");
  const std::string name = field("name");
  if (!field("port").is_number_integer() ||
      field("port") != field("port").get<int>()) {
    return InvalidError("{}: a spec needs a whole number 'port'", name);
  }
  if (!field("shape").is_array() ||
      !std::ranges::all_of(field("shape"), &Json::is_number_integer)) {
    return InvalidError("{}: a spec needs a list of whole numbers 'shape'",
                        name);
  }
  for (const ElementType type : kSpecTypes) {
    if (field("type") != CppName(type)) continue;
    return TensorSpec::Create(name, type, field("shape"), field("port"));
  }
  return InvalidError(
      "{}: its type {} is not float, double, or int8_t to uint64_t", name,
      field("type").dump());
}

absl::StatusOr<TensorSpec> TensorSpec::FromJson(std::string_view json) {
  TOCO_ASSIGN_OR_RETURN(const Json parsed, ParseJson(json));
  return ToTensorSpec(parsed);
}

OrderedJson SpecJson(const TensorSpec& spec) {
  return {{"name", spec.name()},
          {"type", spec.type_name()},
          {"port", spec.port()},
          {"shape", spec.shape()}};
}

std::string TensorSpec::ToJson() const { return JsonText(SpecJson(*this)); }

std::string TensorSpec::type_name() const { return CppName(type()); }

std::string TensorSpec::Describe() const {
  return fmt::format("{} [{}]", type_name(), Join(shape(), ","));
}

TensorSpec TensorSpec::Renamed(std::string name) const {
  Data data = *data_;
  data.name = std::move(name);
  return TensorSpec(std::move(data));
}

ExactNumber NumberAt(const TensorSpec& spec, std::string_view bytes,
                     size_t index) {
  return WithElementType(spec, [&]<typename T>(T /*zero*/) {
    return static_cast<ExactNumber>(ElementAt<T>(bytes, index));
  });
}

absl::Status AppendNumber(const TensorSpec& spec, ExactNumber number,
                          std::string& bytes) {
  return AppendNumbers(spec, std::span<const ExactNumber>(&number, 1), bytes);
}

std::string ElementText(const TensorSpec& spec, std::string_view bytes,
                        size_t index) {
  std::string text = WithElementType(spec, [&]<typename T>(T /*zero*/) {
    return fmt::to_string(+ElementAt<T>(bytes, index));
  });
  if (!spec.is_float()) return text;
  if (text.ends_with("nan")) return "NaN";
  if (text.ends_with("inf"))
    return text.front() == '-' ? "-Infinity" : "Infinity";
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

OrderedJson ElementJson(const std::string& text) {
  return std::isdigit(text.back()) != 0 ? OrderedJson::parse(text)
                                        : OrderedJson(text);
}

}  // namespace toco_log
