// What a file holds stays text, in a spreadsheet and on a terminal.
#include <doctest/doctest.h>
#include <fcntl.h>

#include <cstdlib>

#include "io/descriptor.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

TEST_CASE("a time that could run as a formula is marked as text") {
  const Shell shell;
  shell.write("in", "t,v\n=A1,1\n@now,1\n-1+A1,1\n-0.5,1\n-00:30,9\n+x,9\n");
  CHECK(shell.output("clsift filter in --time t --window 1 --median") ==
        "t,v\n'=A1,1\n'@now,1\n'-1+A1,1\n-0.5,1\n-00:30,9\n'+x,9\n");
  CHECK(shell.output("clsift detect in --time t --above 5 --output hits") ==
        "row,position,time,column\n0,4,-00:30,v\n0,5,'+x,v\n");
}

TEST_CASE("names and times are escaped for a terminal, and for nothing else") {
  const Shell shell;
  const std::string table = "t,\x1b[1m°C\n\x1b[2J,1\n";
  shell.write("in", table);
  const std::string filter = "clsift filter in --time t --window 1 --median";
  CHECK(shell.output(filter) == table);
  const io::Descriptor screen(::posix_openpt(O_RDWR | O_NOCTTY));
  REQUIRE(::unlockpt(screen.get()) == 0);
  const std::string path = ::ptsname(screen.get());
  const io::Descriptor kept_open(::open(path.c_str(), O_WRONLY | O_NOCTTY));
  shell.output("(" + filter + "; printf .) > " + path);
  std::string shown;
  for (char byte = 0; byte != '.' && ::read(screen.get(), &byte, 1) == 1;) shown += byte;
  CHECK(shown == "t,\\x1b[1m°C\r\n\\x1b[2J,1\r\n.");
}

TEST_CASE("messages and saved runs hold no terminal escapes") {
  const Shell shell;
  shell.fails("clsift sort \"$(printf 'a\\033[2J')\"", "a\\x1b[2J");
  shell.write("run.json", R"({"version": 1, "clsift": "1.1.0", "results": [], "skipped": [],
      "devices": [{"name": "a\u001b[2J\u009b", "kind": "cpu", "platform": "p", "driver": "d",
                   "compute_units": 1, "copy_bytes_per_second": 1e9}]})");
  CHECK(shell.output("kernel-compare show run.json").find("a\\x1b[2J\\x9b") != std::string::npos);
}

}  // namespace
}  // namespace clsift::test
