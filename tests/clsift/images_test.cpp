// filter2d and filter3d on files.
#include <doctest/doctest.h>

#include "support/shell.hpp"

namespace clsift::test {
namespace {

std::string image_command(const std::string& words) { return "clsift filter2d " + words; }

TEST_CASE("filter2d takes a table as an image, and keeps the names of the columns that are left") {
  const Shell shell;
  shell.write("in.csv", "a,b,c\n1,2,3\n4,90,6\n7,8,\n");
  const auto filtered = [&](const std::string& flags) {
    return shell.output(image_command("in.csv --dtype float32 --nan omit " + flags));
  };
  CHECK(filtered("--window 3x3 --median --edge shrink") == "a,b,c\n3,3.5,4.5\n5.5,5,6\n7.5,7,8\n");
  CHECK(filtered("--window 2x2 --quantile 1 --edge valid") == "b,c\n90,90\n90,90\n");
  CHECK(filtered("--window 2x3 --axes 1,0 --before 0x1 --median --method lower --edge valid "
                 "--residual") == "a,b\n0,84\n");
  CHECK(filtered("--window 2x2 --ranks 0-0 --edge constant --fill 3") ==
        "a,b,c\n1,1,2\n1,1,2\n3,4,NaN\n");
}

TEST_CASE("a footprint comes from a file or by its name") {
  const Shell shell;
  shell.write("in.csv", "1,2,3\n40,50,60\n7,8,9\n");
  shell.write("corner.txt", "1 1 0\n1 0 0\n");
  shell.write("beside.txt", "1\n0\n1\n");
  const auto filtered = [&](const std::string& flags) {
    return shell.output(image_command("in.csv --edge valid --footprint " + flags));
  };
  CHECK(filtered("corner.txt --median") == "2\n40\n");
  CHECK(filtered("disc:1 --quantile 0") == "2\n");
  CHECK(filtered("disc:1.5 --quantile 0") == "1\n");
  CHECK(filtered("beside.txt --median") == "4,5,6\n");
}

TEST_CASE("filter3d takes a box or a ball, and can keep the type") {
  const Shell shell;
  std::string bytes;
  for (char value = 1; value <= 27; ++value) bytes += value;
  shell.write("in.bin", bytes);
  const std::string call = "clsift filter3d in.bin --dtype uint8 --shape 3x3x3 --edge valid ";
  CHECK(shell.output(call + "--window 3x3x3 --median") == "14\n");
  CHECK(shell.output(call + "--footprint ball:1 --ranks 1-1") == "11\n");
  CHECK(shell.output(call + "--window 3x3x3 --median --keep-type -o -").find("u1'") !=
        std::string::npos);
  shell.fails(call + "--window 2x2x2 --median --keep-type -o out.npy",
              "--keep-type: keep_type is set");
  shell.fails(call + "--window 3x3 --median", "it must be DxHxW");
  shell.fails(call + "--footprint ball:16 --median", "a radius from 0 to 15");
}

TEST_CASE("filter2d needs --axes where colours may come last") {
  const Shell shell;
  shell.write("in.bin", std::string(6UL * 7 * 3, 'a'));
  const auto call = [](const std::string& flags) {
    return image_command("in.bin --dtype uint8 --median " + flags);
  };
  shell.fails(call("--shape 6x7x3 --window 2x2"), "--axes 0,1 if colours come last");
  shell.fails(call("--shape 21x6x1 --window 3x3"), "--axes 1,2 for images of 6x1");
  for (const char* flags :
       {"--shape 6x7x3 --axes 0,1", "--shape 6x7x3 --axes 1,2", "--shape 3x6x7"})
    CHECK(shell.output(call(flags + std::string(" --window 5x5"))).starts_with("97,97,97"));
}

TEST_CASE("filter2d names what it cannot take") {
  const Shell shell;
  shell.write("in", "1 2\n3 4\n");
  shell.write("line", "1 2 3\n");
  shell.write("zeros", "0 0\n0 0\n");
  for (const auto& [words, cause] : {
           std::pair{"in --window 256x3 --median", "--window: window is 256x3; each side must be"},
           {"in --window 3 --median", "it must be HxW"},
           {"line --window 3x3 --median", "1 dimension"},
           {"in --window 3x3 --median --axes 0,-2", "the same axis twice"},
           {"in --window 3x3 --median --axis 0", "--axes A,B"},
           {"in --window 3x3 --ranks 2-4", "--ranks: ranks are 2-4, a range"},
           {"in --window 3x3 --trim 0.1", "--trim is for filter"},
           {"in --median", "--window is required, or --footprint"},
           {"in --window 3x3 --footprint disc:1 --median", "choose one"},
           {"in --footprint in --median", "holds 2; each cell must be 0 or 1"},
           {"in --footprint zeros --median", "--footprint: footprint is empty"},
           {"in --footprint ball:1 --median", "has 3 dimensions"},
           {"in --window 3x3", "a statistic is required"},
           {"in --window 3x3 --median --edge hold", "--edge: edge is hold"},
           {"in --window 3x3 --median --before 3x0", "--before: before is 3x0"},
       })
    shell.fails(image_command(words) + " -o out.npy", cause);
}

}  // namespace
}  // namespace clsift::test
