// Reading op names out of messages. This is the only way by which input reaches
// the sanitizer's output, so any doubtful name is dropped.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_OP_NAME_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_OP_NAME_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace toco_log {

inline constexpr size_t kMaxOpNameBytes = 255;

// A checked name, without the prefix "tf." or "Flex".
struct NamedOp {
  std::string name;
  bool had_flex_prefix = false;
};

// The op that all of `spelling` names, if it can be a name.
std::optional<NamedOp> CheckOpName(std::string_view spelling);

// Whether TensorFlow made `name` for a function, from those of the user's
// layers. A graph calls a function as it does an op.
bool IsFunctionName(std::string_view name);

// Whether `name` is spelled as TensorFlow's op registry demands, which a file,
// a host or a function seldom is.
bool IsRegistryName(std::string_view name);

// Whether `name` is that of a built-in, other than CUSTOM and DELEGATE.
bool IsBuiltinName(std::string_view name);

// The longest start of `text` that has only characters that a name may have, up
// to one more than a name's limit.
std::string_view LeadingNameCharacters(std::string_view text);

// A name that has no quotes around it, so that its end has to be worked out.
struct BareName {
  std::optional<NamedOp> op;
  // How much of the text it took, even if it was no name.
  size_t size = 0;
  // A full stop followed it.
  bool ends_sentence = false;
};

// `text` runs well past the name, or to the end of the input.
BareName ReadBareName(std::string_view text);

// Whether `name`, written in one of our own lists, reads back as it is.
bool ReadsBack(const std::string& name);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_OP_NAME_H_
