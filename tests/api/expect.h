// Checks for programs that link nothing but one library target.

#ifndef TESTS_API_EXPECT_H_
#define TESTS_API_EXPECT_H_

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>

// Ends the program unless `holds`.
inline void Expect(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << "line " << line << ": the check failed\n";
  std::abort();
}

// The value of an absl::StatusOr.
auto ValueOf(auto result, int line = __builtin_LINE()) {
  if (!result.ok()) std::cerr << result.status() << "\n";
  Expect(result.ok(), line);
  return *std::move(result);
}

inline bool Has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Makes an empty folder in the working one.
inline std::string EmptyFolder(const std::string& name) {
  std::filesystem::remove_all(name);
  std::filesystem::create_directory(name);
  return name;
}

#endif  // TESTS_API_EXPECT_H_
