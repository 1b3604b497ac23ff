#include "runtime/recent.hpp"

#include <doctest/doctest.h>

#include "runtime/programs/program.hpp"
#include "support/targets.hpp"

namespace clsift::test {

TEST_CASE("a full map keeps the dear values, and then those used last") {
  constexpr int kDear = -1, kOftenUsed = -2;
  core::Recent<int, int> recent(8, [](int value) { return value == kDear; });
  const auto is_known = [&](int key) {
    bool known = true;
    CHECK(recent.find_or_make(key, [&] { return known = false, key; }) == key);
    return known;
  };
  CHECK(!is_known(kDear));
  CHECK(!is_known(kOftenUsed));
  for (int key = 0; key < 100; ++key) {
    CHECK(!is_known(key));
    CHECK(is_known(kOftenUsed));
  }
  CHECK(is_known(kDear));
  CHECK(is_known(99));
  CHECK(!is_known(90));
}

TEST_CASE("a context holds a bounded number of the programs that it was asked about") {
  const Context context = targets().front().new_context({});
  std::vector<std::weak_ptr<core::ProgramState>> programs;
  for (int number = 0; number < 3000; ++number) {
    const core::Program program(runtime_of(context), "filter/finish.cl",
                                core::Defines().set("NUMBER", number));
    programs.push_back(program.kernel("finish", 1).program);
  }
  CHECK(std::ranges::count_if(programs, [](const auto& program) { return !program.expired(); }) <=
        1024);
  CHECK(!programs.back().expired());
}

}  // namespace clsift::test
