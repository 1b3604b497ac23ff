// What a refusal advises is typed as it stands, and must work at the first try.
#include <doctest/doctest.h>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

using namespace std::string_literals;

TEST_CASE("a refusal names the flag for each reading") {
  struct Reading {
    std::string hint, result;
  };
  struct Case {
    std::string table, flags;
    std::vector<Reading> readings;
  };
  std::string late = "a,b\n";
  for (int line = 0; line < 1500; ++line) late += "1,2\n";
  const Shell shell;
  for (const Case& one : std::vector<Case>{
           {"n\n750\n2.500\n", "", {{"--thousands .", "n\n2500\n"}, {"--decimal .", "n\n750\n"}}},
           {"a,b\n1,\"2,500\"\n",
            "",
            {{"--thousands ,", "a,b\n1,2500\n"}, {"--decimal ,", "a,b\n1,2.5\n"}}},
           {"v\n1,5\n2,5\n", "", {{"--decimal ,", "v\n2.5\n"}, {"--lines 2:", "2\n5\n"}}},
           {"v\n1 200\n1 400\n", "--columns v", {{"--thousands space", "v\n1400\n"}}},
           {"0,1\n-5.5,-6.5\n",
            "",
            {{"--header 1", "'0,'1\n-5.5,-6.5\n"}, {"--header 0", "0\n1\n"}}},
           {"k,v\nx,4\nSum,9\n",
            "--columns v",
            {{"--lines :2", "v\n4\n"}, {"--lines :3", "v\n9\n"}}},
           {"k,v\nx,4\n#f00,9\n",
            "--columns v",
            {{"--comment none", "v\n9\n"}, {"--comment '#'", "v\n4\n"}}},
           {"1\n\n2\n", "", {{"--empty-rows missing", "2\n"}, {"--empty-rows skip", "2\n"}}},
           {"a,b\n1,2\n3\n", "", {{"--missing any", "a,b\n3,2\n"}, {"--lines :2", "a,b\n1,2\n"}}},
           {"1,2\nnext run\n0,1\n", "", {{"--lines 3:", "0\n1\n"}}},
           {"v\n5\nn. a.\n", "", {{"--missing 'n. a.'", "v\n5\n"}}},
           {late + "-,2\n", "", {{"--missing=-", "a,b\n1,2\n"}}}}) {
    CAPTURE(one.table.substr(0, 80));
    shell.write("in", one.table);
    const std::string command =
        "clsift stats in --quantile 1 --nan omit --axis=-2 " + one.flags + " ";
    for (const Reading& reading : one.readings) {
      shell.fails(command, reading.hint);
      CHECK(shell.run(command + reading.hint).out == reading.result);
    }
  }
}

TEST_CASE("dates that are written as numbers") {
  const Shell shell;
  shell.write("in", "d,v\n20240131,1\n20240201,3\n");
  shell.fails("clsift filter in --window 1 --median", "--time 0");
  const std::string by_time = "clsift filter in --time 0 --trailing --median --span ";
  CHECK(shell.output(by_time + "2d") == "d,v\n20240131,1\n20240201,2\n");
  CHECK(shell.run(by_time + "2").err.find("look like dates") != std::string::npos);
}

TEST_CASE("gzip and WAV are named, with a command that unpacks them") {
  const Shell shell;
  shell.output("printf 'v\\n3\\n1\\n' | gzip > \"it's.gz\"");
  const std::string unpack = R"(gzip -dc 'it'\''s.gz')";
  shell.fails("clsift sort \"it's.gz\"", unpack);
  CHECK(shell.output(unpack + " | clsift sort -") == "v\n1\n3\n");
  shell.write("a.wav", "RIFF\4\0\0\0WAVE"s);
  shell.fails("clsift sort a.wav", "a.wav is a WAV file");
  CHECK(shell.run("clsift sort a.wav --dtype uint8 --shape -1").err.find("seems to be a WAV") !=
        std::string::npos);
}

TEST_CASE("-o - pipes .npy, and says if the next command needs --axis") {
  const Shell shell;
  shell.write("in", bytes_of<std::int16_t>({3, 1, 2, 9, 8, 7}));
  const std::string sort = "clsift sort in --dtype int16 --shape=-1x3 -o -";
  CHECK(shell.output(sort + " | clsift sort - --descending") == "3,2,1\n9,8,7\n");
  const Outcome down = shell.run(sort + " --axis 0");
  CHECK(show(decode(down.out)) == "int16 2x3: 3 1 2 9 8 7");
  CHECK(down.err.find("the next command needs --axis 0") != std::string::npos);
  CHECK(
      shell
          .run(
              "clsift filter in --dtype int16 --shape 3x2 --axis 0 --window 1 --quantiles 0,1 -o -")
          .err.find("needs --axis 1") != std::string::npos);
}

TEST_CASE("a second file is read with the input's marks if it has them") {
  const Shell shell;
  shell.write("in", "1,5|3\n0|0\n");
  const std::string detect = "clsift detect in --separator '|' --decimal , --above-file limits";
  for (const std::string limits : {"1,25|3\n", "1.25,3\n"}) {
    shell.write("limits", limits);
    CHECK(shell.output(detect) == "1\n0\n");
  }
}

TEST_CASE("flags of tables that make no sense") {
  const Shell shell;
  shell.write("in", "1\n");
  shell.fails("clsift sort in --separator ab", "--separator is \"ab\"; it must be tab, space");
  shell.fails("clsift sort in --decimal , --thousands ,", "they must differ");
  for (const std::string lines : {"3", "0:", "1:2:3", "a:b", "3:2"})
    shell.fails("clsift sort in --lines " + lines, "--lines is \"" + lines);
  shell.fails("clsift detect in --above 1 --time-format %H", "goes with --time");
  shell.fails("clsift sort in --header -1", "--header is \"-1\"");
  shell.fails("clsift sort in --dtype int8 --shape=-1x-1", "one may be -1");
}

}  // namespace
}  // namespace clsift::test
