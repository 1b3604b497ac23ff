// Integers past 2^53 stay exact, or a warning says that they don't.
#include <doctest/doctest.h>

#include <cstdint>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kFirstRounded = 9007199254740993;

template <class T>
std::string equal_rows(int count, const std::vector<T>& row) {
  std::string data;
  for (int i = 0; i < count; ++i) data += bytes_of(row);
  return npy(std::is_signed_v<T> ? "<i8" : "<u8",
             std::to_string(count) + ", " + std::to_string(row.size()), data);
}

struct Counts {
  std::string threshold;
  int above;
  int below;
};

// Tries each threshold as a flag, and all together in one table.
template <class T>
void check_counts(const std::vector<T>& row, const std::vector<Counts>& cases) {
  const Shell shell;
  shell.write("row", equal_rows(1, row));
  shell.write("rows", equal_rows(static_cast<int>(cases.size()), row));
  const auto count = [&](const std::string& flags) {
    return shell.output("clsift detect --output count " + flags);
  };
  std::string table;
  std::string above;
  std::string below;
  for (const Counts& counts : cases) {
    CAPTURE(counts.threshold);
    CHECK(count("row --above=" + counts.threshold) == std::to_string(counts.above) + '\n');
    CHECK(count("row --below=" + counts.threshold) == std::to_string(counts.below) + '\n');
    table += counts.threshold + '\n';
    above += std::to_string(counts.above) + '\n';
    below += std::to_string(counts.below) + '\n';
  }
  shell.write("table", table);
  CHECK(count("rows --above-file table") == above);
  CHECK(count("rows --below-file table") == below);
}

TEST_CASE("thresholds are exact however they are spelt") {
  check_counts<std::int64_t>({INT64_MIN, -kFirstRounded, 0, kFirstRounded, INT64_MAX},
                             {{"9007199254740993.0", 1, 3},
                              {"9.007199254740993e15", 1, 3},
                              {"+90071992547409935E-1", 1, 4},
                              {"9007199254740992.5", 2, 3},
                              {"-9007199254740992.5", 3, 2},
                              {"-9223372036854775808.0", 4, 0},
                              {"-9223372036854775809", 5, 0},
                              {"9223372036854775806.5", 1, 4},
                              {"9223372036854775807.5", 0, 5},
                              {"-.5", 3, 2},
                              {"inf", 0, 5},
                              {"-Infinity", 5, 0}});
  check_counts<std::uint64_t>({0, UINT64_MAX - 1, UINT64_MAX}, {{"18446744073709551614.0", 1, 1},
                                                                {"18446744073709551615.5", 0, 3},
                                                                {"1e300", 0, 3},
                                                                {"-0.0", 2, 0},
                                                                {"-1", 3, 0}});
}

TEST_CASE("a table of thresholds beside another threshold") {
  const Shell shell;
  shell.write("in", equal_rows<std::int64_t>(3, {INT64_MIN, 0, kFirstRounded}));
  shell.write("above", "limit;\n-inf;\n9007199254740993,0;\n9007199254740992,5;\n");
  shell.write("below", npy("<f4", "3,", bytes_of<float>({-INFINITY, 0.5F, -0x1p63F})));
  const std::string call = "clsift detect in --output count --above-file above ";
  CHECK(shell.output(call + "--below-file below") == "3\n2\n1\n");
  CHECK(shell.output(call + "--below=-0.5") == "3\n1\n2\n");
  shell.write("gap", "1 NA 3");
  shell.fails(call + "--below-file gap", "--below-file gap holds NaN for row 1");
}

TEST_CASE("thresholds keep their fractions for floating-point data") {
  const Shell shell;
  shell.write("in", npy("<f4", "1,", bytes_of<float>({0.25F})));
  shell.write("half", "0.5");
  CHECK(shell.output("clsift detect in --above 0.5") == "0\n");
  CHECK(shell.output("clsift detect in --above-file half") == "0\n");
}

TEST_CASE("a table of large whole numbers is sorted and searched exactly") {
  const Shell shell;
  shell.write("in", "9007199254740993\n9007199254740992\n");
  CHECK(shell.output("clsift sort in") == "9007199254740992\n9007199254740993\n");
  CHECK(shell.output("clsift detect in --above 9007199254740992 --output count") == "1\n");
}

TEST_CASE("the working type warns of the integers that it rounds") {
  const Shell shell;
  shell.write("signed", equal_rows<std::int64_t>(1, {1, 2, -kFirstRounded}));
  shell.write("unsigned", equal_rows<std::uint64_t>(1, {1, 2, UINT64_MAX}));
  shell.write("exact", equal_rows<std::int64_t>(1, {INT64_MIN, 2, kFirstRounded + 1}));
  // The warning comes before the device is opened, so an absent one spares the compiling.
  const auto messages = [&](const std::string& call) {
    return shell.run(call + " --device absent").err;
  };
  for (const std::string call : {"clsift filter --window 1", "clsift stats"}) {
    CAPTURE(call);
    CHECK(messages(call + " --median signed").find("-9007199254740993 becomes -9007199254740992") !=
          std::string::npos);
    CHECK(messages(call + " --median unsigned").starts_with("clsift: warning: unsigned holds"));
    CHECK(messages(call + " --median exact").starts_with("clsift: error: --device"));
  }
  CHECK(messages("clsift sort signed").starts_with("clsift: error: --device"));
  const Outcome outcome = shell.run("clsift stats signed --quantile 0");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "-9007199254740992\n");
}

TEST_CASE("where the result rests on differences, they are refused without a warning") {
  const Shell shell;
  shell.write("binary", equal_rows<std::int64_t>(3, {1, 2, kFirstRounded}));
  shell.write("table", "1 2 3\n1 2 9007199254740993\n1 2 3\n");
  for (const std::string call :
       {"stats --mad", "filter --window 2 --mad", "filter --window 2 --median --residual",
        "filter2d --window 2x2 --median --residual", "outliers --window 2 --median --sigma 1"}) {
    for (const std::string file : {" binary", " table", " table --dtype float64"}) {
      CAPTURE(call + file);
      const Outcome outcome = shell.run("clsift " + call + file);
      CHECK(outcome.status == 2);
      CHECK(outcome.err.starts_with("clsift: error: "));
      CHECK(outcome.err.find("past 2^53") != std::string::npos);
    }
  }
}

}  // namespace
}  // namespace clsift::test
