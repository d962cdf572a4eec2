// How to rid a model of a particular op, or of a version of one.
// tests/interop/remedies_test.py proves each remedy with the real converter.

#ifndef LIBTOCO_LOG_SRC_ADVICE_OP_REMEDIES_H_
#define LIBTOCO_LOG_SRC_ADVICE_OP_REMEDIES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace toco_log {

// An op as a message, a model or the preflight has it.
struct RefusedOp {
  std::string_view name;
  // The version of a built-in, or 0.
  int32_t version = 0;
  // See Preflight.Node.reason. Empty if it is not known.
  std::string_view reason = {};
};

struct OpRemedy {
  // Separated by spaces. A final '*' stands for any text.
  std::string_view ops;
  int32_t version = 0;
  // If the op has several remedies: the part of a reason that selects this one.
  std::string_view reason = {};
  // The word of a cause whose remedy this one replaces; may be empty.
  std::string_view cause = {};
  std::string_view advice;
  // One line; may be empty.
  std::string_view python = {};

  bool Helps(const RefusedOp& op) const;
};

// The most common first.
std::span<const OpRemedy> AllOpRemedies();

// `general` and then every remedy that helps `op`, as one paragraph.
std::string WithOpRemedies(const RefusedOp& op, std::string_view general);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_ADVICE_OP_REMEDIES_H_
