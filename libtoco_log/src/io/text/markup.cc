#include "libtoco_log/src/io/text/markup.h"

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

std::string EscapeMarkup(std::string_view text) {
  return absl::StrReplaceAll(EscapeForTerminal(text), {{"&", "&amp;"},
                                                       {"<", "&lt;"},
                                                       {">", "&gt;"},
                                                       {"\"", "&quot;"},
                                                       {"'", "&#39;"}});
}

std::string EscapeMarkdown(std::string_view text) {
  const std::string plain = EscapeForTerminal(text);
  const auto is_letter = [&](size_t index) {
    return index < plain.size() && absl::ascii_isalnum(plain[index]);
  };
  std::string escaped;
  for (size_t index = 0; index < plain.size(); ++index) {
    const char byte = plain[index];
    // Inside a word, as in CONV_2D, an underscore is not emphasis.
    const bool is_inner =
        byte == '_' && is_letter(index - 1) && is_letter(index + 1);
    if (byte == '<' || byte == '&') {
      escaped += byte == '<' ? "&lt;" : "&amp;";
      continue;
    }
    if (!is_inner && Contains("\\`*_[]|~$#", byte)) escaped += '\\';
    escaped += byte;
    // A zero-width space keeps a name from becoming an @mention or a link.
    if (byte == '@' || (byte == ':' && plain[index + 1] == '/'))
      escaped += "&#8203;";
  }
  return escaped;
}

}  // namespace toco_log
