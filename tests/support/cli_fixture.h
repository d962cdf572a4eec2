#ifndef TESTS_SUPPORT_CLI_FIXTURE_H_
#define TESTS_SUPPORT_CLI_FIXTURE_H_

#include <gtest/gtest.h>

#include <string>

#include "libtoco_log/src/io/text/json.h"
#include "tests/support/files.h"

namespace toco_log::test {

// `word` as one argument of a script.
std::string Quoted(const std::string& word);

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the real executables from bash, in a folder that holds `sample.tflite`,
// with the time fixed by SOURCE_DATE_EPOCH.
class CliTest : public testing::Test {
 protected:
  CliTest();

  const TempDir& dir() const { return dir_; }

  // A pipeline fails if any part of it does.
  Result Run(const std::string& script) const;

  // The output of a script that must succeed and keep stderr empty.
  std::string Output(const std::string& script) const;
  Json JsonOutput(const std::string& script) const;

  // The message of a script that must exit with 2, print one line on stderr and
  // nothing on stdout.
  std::string Refusal(const std::string& script) const;

  // What a script writes to "$TTY", which is a real terminal device.
  std::string OnTerminal(const std::string& script) const;

 private:
  TempDir dir_;
};

}  // namespace toco_log::test

#endif  // TESTS_SUPPORT_CLI_FIXTURE_H_
