// Binary search in a table that the build has compiled from a .tsv file. Each
// type of row has a method key().

#ifndef LIBTOCO_LOG_SRC_MODEL_OPS_TABLE_LOOKUP_H_
#define LIBTOCO_LOG_SRC_MODEL_OPS_TABLE_LOOKUP_H_

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace toco_log {

// The rows with `key`. There are few, so their end is found by stepping.
template <const auto& kTable, typename Key>
auto FindRows(const Key& key) {
  constexpr auto kKeyOf = [](const auto& row) { return row.key(); };
  static_assert(std::ranges::is_sorted(kTable, {}, kKeyOf),
                "see tables/README.md for the order of rows");
  const auto* first = std::ranges::lower_bound(kTable, key, {}, kKeyOf);
  const auto* end = first;
  while (end != kTable.end() && end->key() == key) ++end;
  return std::span(first, end);
}

// The first row with `key`, or null.
template <const auto& kTable, typename Key>
const auto* FindRow(const Key& key) {
  const auto rows = FindRows<kTable>(key);
  return rows.empty() ? nullptr : &rows.front();
}

// The column `op` of each row.
template <const auto& kTable>
std::vector<std::string_view> ListOps() {
  std::vector<std::string_view> ops;
  ops.reserve(kTable.size());
  for (const auto& row : kTable) ops.push_back(row.op);
  return ops;
}

// `Parsed(row)` for a row of `kTable`, made on its first use by any thread.
template <typename Parsed, const auto& kTable>
const Parsed& ParsedRow(const auto& row) {
  struct Slot {
    std::once_flag once;
    std::optional<Parsed> parsed;
  };
  static std::array<Slot, kTable.size()> slots;
  Slot& slot = slots.at(&row - kTable.data());
  std::call_once(slot.once, [&] { slot.parsed.emplace(row); });
  return *slot.parsed;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_OPS_TABLE_LOOKUP_H_
