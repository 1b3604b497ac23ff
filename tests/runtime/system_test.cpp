#include "runtime/system.hpp"

#include <doctest/doctest.h>

namespace clsift::test {

TEST_CASE("wildcards are the shell's, and nothing else is special" * doctest::test_suite("smoke")) {
  const std::string name = "Card(R) 1.5+";
  for (const char* pattern : {"Card(R) 1.5+", "*", "Card*", "*(R)*+", "?ard(R) [0-9].[!6]+"})
    CHECK_MESSAGE(core::matches_wildcards(pattern, name), std::string(pattern));
  for (const char* pattern : {"Card", "card*", "*R 1*", "*1..+", "*[!+]", "Card[", "?"})
    CHECK_MESSAGE(!core::matches_wildcards(pattern, name), std::string(pattern));
}

}  // namespace clsift::test
