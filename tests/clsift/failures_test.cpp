// A failed run says why, and leaves the files as they were.
#include <doctest/doctest.h>

#include <csignal>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

TEST_CASE("a wrong call names its flag") {
  const Shell shell;
  shell.write("in", npy("<f4", "2, 3", bytes_of<float>({1, 2, 3, 4, 5, 6})));
  shell.write("three", "1 2 3");
  shell.write("gap", "1 NaN");
  shell.write("out.npy", "old");
  const std::vector<std::pair<std::string, std::string>> calls = {
      {"filter in --median", "--window"},
      {"filter in --median --window 0", "--window"},
      {"filter in --median --window 1048577", "1048576"},
      {"filter in --window 3", "--median"},
      {"filter in --window 3 --trim 0.5", "--trim"},
      {"filter in --window 3 --ranks 1-3", "--ranks"},
      {"filter in --window 3 --median --trim 0", "--trim"},
      {"filter in --window 3 --median --before 3", "--before"},
      {"filter in --window 3 --median --edge round", "--edge"},
      {"filter in --window 4 --median --edge valid", "--window"},
      {"filter in --median --windw 3", "--windw"},
      {"stats in --quantile 1.5", "--quantile"},
      {"stats in --median --axis 2", "--axis"},
      {"stats in --median --device absent", "--device"},
      {"stats in --median --variant absent", "--variant"},
      {"stats in --median --max-memory 1", "--max-memory"},
      {"stats in --median --max-memory lots", "--max-memory"},
      {"stats three --median --dtype float16", "--dtype"},
      {"stats three --median --shape 3", "--dtype"},
      {"stats three --median --columns 3", "--columns"},
      {"detect in", "--above"},
      {"detect in --above --output count", "--above needs a value"},
      {"detect in --above nan", "--above"},
      {"detect in --above-file three", "--above-file"},
      {"detect in --below-file gap", "--below-file"},
      {"detect in --above 1 --skip three", "--skip"},
      {"detect in --above 1 --variant max", "finite"},
      {"outliers in --window 3 --median --sigma -1", "--sigma"},
      {"match in three --at-least 0", "--at-least"},
      {"match in three --range 0:3", "--range"},
      {"match in gap", "gap, line 1, column 2"},
      {"sort absent.npy", "absent.npy"},
  };
  for (const auto& [call, words] : calls) shell.fails("clsift " + call + " -o out.npy", words);
  CHECK(shell.read("out.npy") == "old");
  shell.fails("clsift", "sub-command");
  shell.fails("clsift filtre in", "filtre");
  shell.fails("clsift sort in -o out.txt", "-o");
  shell.fails("head -c 270 in | clsift sort -", "cut short");
}

TEST_CASE("no room for the output") {
  const Shell shell;
  shell.write("in", npy("<f4", "4194304,", std::string(16 << 20, 'x')));
  shell.write("out.npy", "old");
  shell.write("out.csv", "old");
  // The limit leaves room for the driver's own files.
  const std::string limited = "ulimit -f 16384; clsift filter in --window 1 --median -o ";
  shell.fails(limited + "out.npy", "out.npy", 1);
  shell.fails(limited + "out.csv", "out.csv", 1);
  CHECK(shell.read("out.npy") == "old");
  CHECK(shell.read("out.csv") == "old");
  shell.fails("echo 1 | clsift sort - --dtype float32 > /dev/full", "No space left", 1);
}

TEST_CASE("a signal leaves no partial file") {
  std::vector signals = {SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGUSR1, SIGILL, SIGFPE, SIGBUS};
#ifdef SIGRTMIN
  signals.push_back(SIGRTMIN);
#endif
  for (const int signal : signals) {
    const Shell shell;
    shell.write("out.npy", "old");
    // The test's own caller may ignore the signal, and the program would inherit that.
    const auto before = std::signal(signal, SIG_DFL);
    // The program has opened its output by the time that it opens the pipe.
    shell.write("script", "ulimit -c 0; mkfifo pipe; (exec 3> pipe; ls -A > during; kill -" +
                              std::to_string(signal) + " $$) & exec clsift sort pipe -o out.npy");
    CHECK(shell.run("sh script").status == 128 + signal);
    std::signal(signal, before);
    CHECK(shell.read("during").find(".part") != std::string::npos);
    CHECK(shell.names() == "during out.npy pipe script");
    CHECK(shell.read("out.npy") == "old");
  }
}

TEST_CASE("an end that no handler sees leaves no partial file") {
  const Shell shell;
  shell.write("script",
              "mkfifo pipe; (exec 3> pipe; ls -A > during; kill -9 $$) & "
              "exec clsift sort pipe -o out.npy");
  // cat ends once the remover, which holds the same standard output, has.
  CHECK(shell.run("(sh script; echo $?) | cat").out == "137\n");
  CHECK(shell.read("during").find(".part") != std::string::npos);
  CHECK(shell.names() == "during pipe script");
}

TEST_CASE("an input that is cut while in use") {
  const Shell shell;
  shell.write("out.npy", "old");
  REQUIRE(shell.output("mkfifo pipe") == "");
  // The program has mapped its input by the time that it opens the pipe. A cut within the last page
  // raises no signal.
  for (const std::string bytes : {"0", "4096", "1048800"}) {
    shell.write("in", npy("<f4", "262144,", std::string(1 << 20, 0)));
    shell.fails("(exec 3> pipe; truncate -s " + bytes +
                    " in; echo 1 >&3) & clsift detect in --above-file pipe -o out.npy",
                "clsift: error: in was cut short while it was in use\n", 1);
    CHECK(shell.read("out.npy") == "old");
  }
}

TEST_CASE("closed standard streams") {
  const Shell shell;
  shell.write("in", "2\nNA\n1\n");
  const std::string warns = "clsift sort in --dtype float32 --verbose ";
  for (const std::string closed : {"2>&-", ">&- 2>&-", "<&- >&- 2>&-"}) {
    CAPTURE(closed);
    CHECK(shell.output(warns + "-o out.csv " + closed + " && cat out.csv") == "1\n2\nNaN\n");
  }
  CHECK(shell.output(warns + "2>&-") == "1\n2\nNaN\n");
  shell.fails("clsift sort - -o out.csv <&-", "cannot read -: Bad file descriptor");
  shell.write("empty", npy("<f4", "0,", ""));
  for (const std::string call : {"clsift sort in", "clsift sort empty", "clsift --version",
                                 "kernel-compare list", "kernel-compare sort in -o out.json"}) {
    shell.fails(call + " >&-", "cannot write standard output", 1);
  }
  shell.fails("clsift --help > /dev/full", "cannot write standard output", 1);
  shell.fails("kernel-compare sort absent 2>&-", "");
}

TEST_CASE("a pipe as the output is written, not replaced") {
  const Shell shell;
  const std::string bytes = shell.output(
      "mkfifo out.npy; cat out.npy & echo 2 1 | clsift sort - --dtype float32 -o out.npy; wait; "
      "test -p out.npy");
  CHECK(show(decode(bytes)) == "float32 2: 1 2");
}

}  // namespace
}  // namespace clsift::test
