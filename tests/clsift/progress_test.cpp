#include <doctest/doctest.h>
#include <fcntl.h>

#include <cstdlib>
#include <string>

#include "io/descriptor.hpp"
#include "terminal/progress_bar.hpp"

namespace clsift::test {
namespace {

// Reads until `last` has come.
std::string read_until(const io::Descriptor& from, const std::string& last) {
  std::string text;
  for (char byte = 0; !text.ends_with(last) && ::read(from.get(), &byte, 1) == 1;) text += byte;
  return text;
}

TEST_CASE("a terminal gets the status, then the bar, and is wiped") {
  const io::Descriptor screen(::posix_openpt(O_RDWR | O_NOCTTY));
  REQUIRE(::unlockpt(screen.get()) == 0);
  const io::Descriptor line(::open(::ptsname(screen.get()), O_WRONLY | O_NOCTTY));
  const io::Descriptor saved(::dup(STDERR_FILENO));
  ::dup2(line.get(), STDERR_FILENO);
  std::string shown;
  {
    terminal::ProgressBar bar("sorting");
    bar.show_status("compiling");
    bar.update(0.5);
    shown = read_until(screen, "%");
  }
  const std::string end = "end";
  const bool marked = ::write(line.get(), end.data(), end.size()) > 0;
  ::dup2(saved.get(), STDERR_FILENO);
  REQUIRE(marked);
  CHECK(shown.starts_with("\rcompiling"));
  CHECK(shown.ends_with("\rsorting [############............]  50%"));
  CHECK(read_until(screen, end).ends_with("\r\x1b[Kend"));
}

}  // namespace
}  // namespace clsift::test
