// Small pairs of models for the tests of Diff.

#ifndef TESTS_CONVERSION_DIFF_DIFF_FIXTURE_H_
#define TESTS_CONVERSION_DIFF_DIFF_FIXTURE_H_

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/diff.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {

using Edit = std::function<void(TfliteBuilder&)>;

inline ModelOrLog ModelWith(std::string_view content) {
  LoadOptions options;
  options.keep_weights = true;
  return ValueOf(WithLog(ValueOf(LoadContent(content, options))));
}

inline ModelOrLog Edited(const Edit& edit) {
  TfliteBuilder builder = TfliteBuilder::Small();
  edit(builder);
  return ModelWith(builder.Build());
}

inline ModelOrLog Unedited() {
  return ModelWith(TfliteBuilder::Small().Build());
}

inline ModelOrLog LogOf(ModelOrLog model, HashKind hash = HashKind::kSha256) {
  model.log.set_model_hash(GetModelHash(*model.loaded, hash));
  model.loaded.reset();
  return model;
}

// "change|subject|before|after", less the size in bytes.
inline std::vector<std::string> Changes(const ModelOrLog& before,
                                        const ModelOrLog& after,
                                        bool only_breaking = false) {
  const ModelDiff diff = ValueOf(Diff(before, after));
  EXPECT_EQ(diff.different(), !diff.changes().empty());
  EXPECT_EQ(diff.breaking(),
            std::ranges::any_of(diff.changes(), &ModelDiff::Change::breaking));
  std::vector<std::string> rows;
  for (const ModelDiff::Change& row : diff.changes()) {
    if (only_breaking ? !row.breaking() : row.change() == "bytes") continue;
    rows.push_back(fmt::format("{}|{}|{}|{}", row.change(), row.subject(),
                               row.before(), row.after()));
  }
  return rows;
}

inline std::vector<std::string> ChangesBy(const Edit& edit) {
  return Changes(Unedited(), Edited(edit));
}

inline void ChangeWeights(TfliteBuilder& builder) {
  builder.model().buffers[1]->data[0] = 9;
}

}  // namespace toco_log::test

#endif  // TESTS_CONVERSION_DIFF_DIFF_FIXTURE_H_
