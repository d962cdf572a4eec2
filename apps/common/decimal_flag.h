#ifndef APPS_COMMON_DECIMAL_FLAG_H_
#define APPS_COMMON_DECIMAL_FLAG_H_

#include <optional>

#include "apps/common/command.h"
#include "libtoco_log/tables/number_options.h"

namespace toco_log::cli {

inline void DeclareDecimalFlag(Flags& flags, std::optional<DecimalMark>& mark) {
  using enum DecimalMark;
  flags.Choice<DecimalMark>(
      "--decimal", {{"point", kPoint}, {"comma", kComma}}, mark,
      "The decimal mark of a table, if its numbers are ambiguous");
}

}  // namespace toco_log::cli

#endif  // APPS_COMMON_DECIMAL_FLAG_H_
