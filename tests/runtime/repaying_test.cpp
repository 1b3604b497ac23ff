// When a call is worth a program that nobody asked for. Nothing is compiled here.
#include <doctest/doctest.h>

#include "runtime/programs/program.hpp"
#include "support/targets.hpp"

using namespace clsift;

TEST_CASE("a program repays compiling by what it would have saved, until the process has enough") {
  const Context context = test::targets().front().new_context({.cache_dir = ""});
  const core::Runtime& runtime = test::runtime_of(context);
  const auto program = [&](int number) {
    return core::Program(runtime, "filter/hold.cl", core::Defines().set("NUMBER", number));
  };
  int calls = 1;
  while (calls < 1000 && !program(0).repays_compiling(runtime, 0.125)) ++calls;
  CHECK(calls == 24);
  CHECK(!program(1).repays_compiling(runtime, 0.125));

  int granted = 1;
  for (int number = 1; number < 1000; ++number) {
    if (program(number).repays_compiling(runtime, 100)) ++granted;
  }
  CHECK(granted == 128);
  CHECK(program(0).repays_compiling(runtime, 0));
}
