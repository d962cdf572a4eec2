#ifndef LIBTOCO_LOG_TABLES_NUMBER_OPTIONS_H_
#define LIBTOCO_LOG_TABLES_NUMBER_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>

namespace toco_log {

enum class DecimalMark : uint8_t { kPoint, kComma };

struct NumberTextOptions {
  // A table's column, by its heading or counted from 1. Without it, the text is
  // a list with blanks, commas, semicolons or square brackets between its
  // numbers.
  std::optional<std::string> column;
  // By default the numbers show it, and a text is refused if they cannot.
  std::optional<DecimalMark> decimal;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TABLES_NUMBER_OPTIONS_H_
