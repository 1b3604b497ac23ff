#include "runtime/tuning/tuning.hpp"

#include <doctest/doctest.h>

#include "support/folder.hpp"
#include "support/targets.hpp"

namespace clsift::test {

TEST_CASE("tuning for a device beats that for its kind, which beats that for any") {
  const core::Tuning tuning = core::Tuning::parse(
      "clsift-tuning 1\n"
      "[device Big*]\nsort long-* merge.tile 3\n"
      "[kind gpu]\nsort * merge.tile 2\n"
      "[any]\nsort * merge.tile 1\n");
  const auto value = [&](const core::Device& device, const std::string& job_class) {
    return *tuning.find(device, "sort", job_class, "merge.tile");
  };
  const core::Device big{.name = "Big One", .kind = CLSIFT_DEVICE_GPU};
  CHECK(value(big, "long-keys") == "3");
  CHECK(value(big, "short-keys") == "2");
  CHECK(value({.name = "Small", .kind = CLSIFT_DEVICE_CPU}, "long-keys") == "1");
  CHECK(tuning.find(big, "filter", "long-keys", "merge.tile") == nullptr);
  CHECK(core::Tuning::parse(tuning.text()).text() == tuning.text());
}

TEST_CASE("a damaged, newer or missing tuning file is ignored with a warning") {
  const Folder folder;
  const auto check_warns = [&](const std::string& words) {
    const auto warnings =
        targets().front().new_context({.tuning_file = folder.path("t")}).warnings();
    REQUIRE(warnings.size() == 1);
    INFO(warnings[0]);
    CHECK(warnings[0].find(folder.path("t")) != std::string::npos);
    CHECK(warnings[0].find(words) != std::string::npos);
  };
  check_warns("cannot be read");
  for (const auto& [text, words] : {std::pair{"", "line 1"},
                                    {"clsift-tuning 2\n", "newer version 2"},
                                    {"clsift-tuning 1\n[any]\nsort *", "line 3"},
                                    {"clsift-tuning 1\n[some]\n", "line 2"}}) {
    folder.write("t", text);
    check_warns(words);
  }
}

}  // namespace clsift::test
