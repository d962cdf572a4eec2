// Shortens the long lists of a table, unless all are asked for.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_LIST_LIMIT_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_LIST_LIMIT_H_

#include <string_view>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"

namespace toco_log {

struct ListLimit {
  // One extra row is shown, since a note about it would also take a line.
  int Shown(int count, int limit) const {
    return shows_all || count <= limit + 1 ? count : limit;
  }

  // Says that `count` rows were left out, if any were.
  void AddOmitted(int count, std::string_view noun, Table& table) const {
    if (count > 0)
      table.AddLine("  ... and " + Plural(count, noun) +
                    style.name_options(" (the option 'all')"));
  }

  bool shows_all = false;
  ViewStyle style;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_LIST_LIMIT_H_
