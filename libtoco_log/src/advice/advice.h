// This folder holds every cause of a failure and every remedy, by op, setting
// and target.
//
// What to do about a conversion's errors, worded once for every output.

#ifndef LIBTOCO_LOG_SRC_ADVICE_ADVICE_H_
#define LIBTOCO_LOG_SRC_ADVICE_ADVICE_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "proto/conversion_errors.pb.h"

namespace toco_log {

struct Advice {
  // What it is about: "Erf, Erfc", "arena_too_small" or "Select ops (Erf)".
  std::string subject;
  // Whole sentences. The last ends with a colon if `python` follows.
  std::string text;
  // One line; may be empty.
  std::string python = {};
};

// For each op, the reasons why the preflight expects the converter to refuse
// it.
using OpReasons = std::map<std::string, std::set<std::string>>;

// Every remedy, the most specific first: for particular ops, for causes, and
// then for each list of ops as a whole. An op may have several remedies. Its
// reasons in `predicted` pick those that apply.
std::vector<Advice> AdviseOn(const ConversionErrors& errors,
                             const OpReasons& predicted = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_ADVICE_ADVICE_H_
