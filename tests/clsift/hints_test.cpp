// What a refusal advises is typed as it stands, and must work at the first try.
#include <doctest/doctest.h>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

using namespace std::string_literals;

// The first way forward, which follows `lead`.
std::string advice(const Shell& shell, const std::string& command, const std::string& lead) {
  const Outcome refusal = shell.run(command);
  CAPTURE(refusal.err);
  CHECK(refusal.status == 2);
  const std::size_t start = refusal.err.find(lead);
  REQUIRE(start != std::string::npos);
  const std::string rest = refusal.err.substr(start + lead.size());
  return rest.substr(0, std::min(rest.find(" or with "), rest.find('\n')));
}

std::string wav(std::uint16_t channels, const std::string& samples) {
  const auto length = [](std::size_t bytes) {
    return bytes_of<std::uint32_t>({std::uint32_t(bytes)});
  };
  const std::string chunks = "WAVEfmt " + length(16) +
                             bytes_of<std::uint16_t>({1, channels, 8000, 0, 0, 0, 0, 16}) + "LIST" +
                             length(1) + "x\0data"s + length(samples.size()) + samples;
  return "RIFF" + length(chunks.size()) + chunks;
}

TEST_CASE("the flags in a table's refusal read the whole file") {
  struct Case {
    std::string table, flags, hint, result;
  };
  std::string late = "a,b\n";
  for (int line = 0; line < 1500; ++line) late += "1,2\n";
  const Shell shell;
  for (const Case& one : std::vector<Case>{
           {"t,v,c,g\n1,9,,AB\n2,8,B,AB\n3,7,,\n", "", "--columns 0,1", "t,v\n2,8\n"},
           {"d,v\n2024-01-01,.\n2024-01-02,3\n", "", "--columns 1 --missing .", "v\n3\n"},
           {"t;v\n10:00;1.200,5\n10:15;n. a.\n", "--columns v", "--thousands . --missing 'n. a.'",
            "v\n1200.5\n"},
           {"a,b\n1,\"2,500\"\n", "", "--thousands ,", "a,b\n1,2500\n"},
           {"a,b\n1,\"2,500\"\n1,\"2,5\"\n", "", "--decimal ,", "a,b\n1,2.5\n"},
           {"v\n1 200\n1 400\n", "--columns v", "--thousands space", "v\n1300\n"},
           {"a|b\n1|2\n", "", "--separator '|'", "a,b\n1,2\n"},
           {"a|b\n1|2\n", "--columns b", "--separator '|'", "b\n2\n"},
           {"Rate,100\nt,v\n1,2\n", "--columns 1", "--header 2", "v\n2\n"},
           {",0,1\nx,5,6\ny,5,6\n", "--header 1", "--columns 0,2", "'0,'1\n5,6\n"},
           {"a,b\n1,2\n3\n", "", "--missing any", "a,b\n2,2\n"},
           {late + "-,--\n?,x\ny,z\n", "", "--missing any", "a,b\n1,2\n"},
           {late + "-,2\n", "", "--missing=-", "a,b\n1,2\n"}}) {
    CAPTURE(one.table.substr(0, 80));
    shell.write("in", one.table);
    const std::string command = "clsift stats in --median --nan omit --axis=-2 " + one.flags + " ";
    const std::string hint = advice(shell, command, "can be read with ");
    CHECK(hint == one.hint);
    CHECK(shell.run(command + hint).out == one.result);
  }
}

TEST_CASE("a column of dates is offered as the times") {
  const Shell shell;
  shell.write("in", "Day,v\nUTC,mV\n2024-01-01,3\n");
  const std::string command = "clsift filter in --window 1 --median ";
  CHECK(shell.output(command + advice(shell, command, "can be read with ")) ==
        "Day,v\n2024-01-01,3\n");
  shell.write("in", "d,v\n20240131,1\n20240201,3\n");
  const std::string by_time = "clsift filter in --time d --trailing --median --span ";
  CHECK(shell.output(by_time + "2d") == "d,v\n20240131,1\n20240201,2\n");
  CHECK(shell.run(by_time + "2").err.find("look like dates") != std::string::npos);
}

TEST_CASE("gzip and WAV are named, with a command that reads them") {
  const Shell shell;
  const auto follow = [&](const std::string& command) {
    return shell.output(advice(shell, command, "run: "));
  };
  shell.output("printf 'v\\n3\\n1\\n' | gzip > \"it's.gz\"");
  CHECK(follow("clsift sort \"it's.gz\" --descending") == "v\n3\n1\n");
  shell.write("a.wav", wav(2, bytes_of<std::int16_t>({5, -1, 4, -2})));
  CHECK(follow("clsift sort --dtype float32 a.wav") == "4,-2\n5,-1\n");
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
  shell.fails("clsift sort in --header -1", "--header is \"-1\"");
  shell.fails("clsift sort in --dtype int8 --shape=-1x-1", "one may be -1");
}

}  // namespace
}  // namespace clsift::test
