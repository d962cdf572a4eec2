#ifndef LIBTOCO_LOG_SRC_IO_TEXT_MARKUP_H_
#define LIBTOCO_LOG_SRC_IO_TEXT_MARKUP_H_

#include <string>
#include <string_view>

namespace toco_log {

// For the text of an element or of a quoted attribute, in HTML or XML.
std::string EscapeMarkup(std::string_view text);

// `text` with nothing in it that Markdown would act on.
std::string EscapeMarkdown(std::string_view text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEXT_MARKUP_H_
