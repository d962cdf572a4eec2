#include "libtoco_log/src/io/text/json.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

OrderedJson JsonNumber(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  if (std::abs(number) >= 0x1p53 || number != std::trunc(number)) return number;
  return static_cast<int64_t>(number);
}

std::string JsonText(OrderedJson value) {
  for (std::vector<OrderedJson*> pending = {&value}; !pending.empty();) {
    OrderedJson& item = *pending.back();
    pending.pop_back();
    if (item.is_structured()) {
      for (OrderedJson& member : item) pending.push_back(&member);
    } else if (item.is_string()) {
      item = ToValidUtf8(item.get_ref<const std::string&>());
    }
  }
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace toco_log
