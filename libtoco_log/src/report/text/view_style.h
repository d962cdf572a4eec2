#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_VIEW_STYLE_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_VIEW_STYLE_H_

#include <string>
#include <string_view>

#include "libtoco_log/src/io/text/markup.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

// How the caller wants a view to look.
struct ViewStyle {
  std::string Render(const Table& table) const {
    return is_markdown ? RenderMarkdown(table) : RenderText(table, color);
  }

  // `text` as it has to stand between such tables.
  std::string Escape(std::string_view text) const {
    return is_markdown ? EscapeMarkdown(text) : EscapeForTerminal(text);
  }

  bool is_markdown = false;
  bool color = false;
  // Replaces each "the option 'name'" with the caller's own spelling of it.
  std::string (*name_options)(std::string_view text) =
      [](std::string_view text) { return std::string(text); };
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_VIEW_STYLE_H_
