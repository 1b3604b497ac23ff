// Time and memory follow the size of the job.
#include <doctest/doctest.h>

#include <cstdint>

#include "io/files.hpp"
#include "support/shell.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

// A sanitizer reserves more address space than ulimit -v leaves it.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

TEST_CASE("2^40 rows of no values" * doctest::skip(kIsSanitized)) {
  const Shell shell;
  shell.write("in", npy("<f4", "1099511627776, 0", ""));
  // A GPU's driver may not start under a limit on address space.
  const bool is_cpu = targets().front().context.device().kind == DeviceKind::cpu;
  const std::string limited =
      std::string(is_cpu ? "ulimit -v 16777216; " : "") + "ulimit -f 65536; timeout 60 clsift ";
  for (const std::string call :
       {"detect in --above 0 --output hits", "outliers in --window 3 --median --sigma 1"}) {
    CHECK(shell.output(limited + call) == "");
  }
}

TEST_CASE("a list of hits leaves address space for its input" * doctest::skip(kIsSanitized)) {
  const Shell shell;
  REQUIRE(shell.output("truncate -s 16G in") == "");
  // The list is made before the device is opened, so a wrong device spares the search.
  const std::string limited = "ulimit -v 67108864; CLSIFT_DEVICE=abacus clsift ";
  for (const std::string call :
       {"detect in --above 0 --output hits", "outliers in --window 3 --median --sigma 1"}) {
    shell.fails(limited + call + " --dtype uint8 --shape 17179869184", "matches no device");
  }
}

TEST_CASE("more hits than the list has room for at first") {
  constexpr std::int64_t kHits = (1 << 20) + 2;
  const Shell shell;
  // Every third value stands out, by sqrt(2) / 1.4826 step levels.
  std::vector<float> values(3 * kHits);
  std::vector<std::int64_t> pairs;
  for (std::int64_t position = 1; position < 3 * kHits; position += 3) {
    values[static_cast<std::size_t>(position)] = 7;
    pairs.insert(pairs.end(), {0, position});
  }
  shell.write("in", npy("<f4", std::to_string(values.size()) + ",", bytes_of(values)));
  CHECK(shell.output("clsift detect in --above 1 --output hits -o hits.bin") == "");
  CHECK((shell.read("hits.bin") == bytes_of(pairs)));
  const std::string listed = shell.output("clsift outliers in --window 3 --median --sigma 0.5");
  REQUIRE(listed.starts_with("0,1,7,0.95387"));
  // Devices may round the score's last digit otherwise.
  const std::string rest = listed.substr(3, listed.find('\n') - 2);
  std::string lines;
  for (std::size_t i = 1; i < pairs.size(); i += 2) lines += "0," + std::to_string(pairs[i]) + rest;
  CHECK((listed == lines));
}

TEST_CASE("10,000 of very many columns by name") {
  // A sanitized program is many times slower, and would meet the limit of time.
  constexpr int kColumns = kIsSanitized ? 100000 : 500000;
  const Shell shell;
  std::string names = "c0";
  std::string values = "0";
  for (int column = 1; column < kColumns; ++column) {
    names += ",c" + std::to_string(column);
    values += "," + std::to_string(column);
  }
  shell.write("in", names + '\n' + values + '\n' + values + '\n');
  const auto last_cells = [](const std::string& line, int column, const std::string& prefix) {
    return line.substr(line.find(prefix + std::to_string(column)));
  };
  const std::string chosen = last_cells(names, kColumns - 10000, "c");
  shell.write("chosen", chosen);
  const std::string call = "timeout 60 clsift stats in --dtype float32 --median --columns ";
  CHECK((shell.output(call + "$(cat chosen)") ==
         chosen + '\n' + last_cells(values, kColumns - 10000, "") + '\n'));
  shell.fails(call + "$(cat chosen),absent", "--columns has \"absent\"");
}

}  // namespace
}  // namespace clsift::test
