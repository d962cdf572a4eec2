// The answer of a gate. Every gate of the library gives one, and an executable
// takes its exit status from nothing else.

#ifndef LIBTOCO_LOG_BASE_VERDICT_H_
#define LIBTOCO_LOG_BASE_VERDICT_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace toco_log {

// Passed until it is given a reason not to.
class Verdict {
 public:
  enum class Outcome : uint8_t { kPassed, kFailed, kUnchecked };

  struct Reason {
    // A later kind outranks an earlier one.
    enum class Kind : uint8_t {
      // Unchecked: the input was read, but no rule can tell whether it is fine.
      kUndecided,
      // Failed: the input was checked, and is not fine.
      kFailure,
      // Unchecked: something that the gate needs is missing or unreadable.
      kUnread,
    };

    Kind kind;
    std::string text;
  };

  void Fail(std::string text) { Add(Reason::Kind::kFailure, std::move(text)); }
  void MarkUndecided(std::string text) {
    Add(Reason::Kind::kUndecided, std::move(text));
  }
  void MarkUnread(std::string text) {
    Add(Reason::Kind::kUnread, std::move(text));
  }

  // Adds the reasons of another gate.
  void Merge(const Verdict& other) {
    reasons_.insert(reasons_.end(), other.reasons_.begin(),
                    other.reasons_.end());
  }

  bool passed() const { return reasons_.empty(); }

  // The first reason of the highest rank, which decides the outcome. Null if
  // the gate passed.
  const Reason* decisive_reason() const {
    return passed() ? nullptr
                    : &*std::ranges::max_element(reasons_, {}, &Reason::kind);
  }

  // Whether merging it into `other` would change the decisive reason.
  bool Outranks(const Verdict& other) const {
    return !passed() && (other.passed() || decisive_reason()->kind >
                                               other.decisive_reason()->kind);
  }

  Outcome outcome() const {
    if (passed()) return Outcome::kPassed;
    return decisive_reason()->kind == Reason::Kind::kFailure
               ? Outcome::kFailed
               : Outcome::kUnchecked;
  }

  // The reasons, in the order in which they were added.
  const std::vector<Reason>& reasons() const { return reasons_; }

 private:
  void Add(Reason::Kind kind, std::string text) {
    reasons_.push_back({kind, std::move(text)});
  }

  std::vector<Reason> reasons_;
};

// "passed", "failed" or "unchecked".
constexpr std::string_view OutcomeName(Verdict::Outcome outcome) {
  if (outcome == Verdict::Outcome::kPassed) return "passed";
  return outcome == Verdict::Outcome::kFailed ? "failed" : "unchecked";
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_BASE_VERDICT_H_
