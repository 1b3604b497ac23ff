// Sigma clipping, rows of several axes, the biweight, own ranks and NumPy's further methods.
#include <doctest/doctest.h>

#include <cmath>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

TEST_CASE("clip gives each result of a table's columns") {
  const Shell shell;
  shell.write("in", "a,b\n2,1\n4,1\n4,NA\n900,1\n4,1\n5,1\n5,1\n7,inf\n9,1\n");
  const auto clip = [&](const std::string& flags) {
    return shell.output("clsift clip in --dtype float32 " + flags);
  };
  CHECK(clip("") == "a,b\n5,1\n");
  CHECK(clip("--output median") == "a,b\n4.5,1\n");
  CHECK(clip("--output std") == "a,b\n2,0\n");
  CHECK(clip("--output count") == "a,b\n8,7\n");
  CHECK(clip("--output low") == "a,b\n2,1\n");
  CHECK(clip("--output high") == "a,b\n9,1\n");
  CHECK(clip("--output mask") == "a,b\n0,0\n0,0\n0,1\n1,0\n0,0\n0,0\n0,0\n0,1\n0,0\n");

  const std::string count = "--columns a --output count ";
  CHECK(clip(count + "--sigma 4") == "a\n9\n");
  CHECK(clip(count + "--sigma-high 4") == "a\n9\n");
  CHECK(clip(count + "--sigma-low 1 --rounds 2") == "a\n7\n");
  CHECK(clip(count + "--sigma-low 1 --rounds 1") == "a\n8\n");
  CHECK(clip(count + "--center mean") == "a\n9\n");
  CHECK(clip(count + "--spread mad --sigma 1.5 --rounds 1") == "a\n6\n");
}

TEST_CASE("--axes makes rows of several axes") {
  const Shell shell;
  const std::string values = bytes_of<float>({1, 2, 3, 10, 20, 30, 4, 5, 900, 40, 50, 60});
  shell.write("in", npy("<f4", "2, 2, 3", values));
  shell.write("raw", values);
  CHECK(shell.output("clsift stats in --median --axes 0,2") == "3.5\n35\n");
  CHECK(shell.output("clsift stats in --quantiles 0,1 --axes -1,0") == "1,10\n900,60\n");
  CHECK(shell.output("clsift stats in --quantile 1 --axes 0") == "4,5,900\n40,50,60\n");
  CHECK(shell.output("clsift clip raw --dtype float32 --shape 2x2x3 --axes 0,2 --sigma 2") ==
        "3\n35\n");
  CHECK(shell.output("clsift clip in --axes 0,1,2 --output count -o out.npy") == "");
  CHECK(show(decode(shell.read("out.npy"))) == "int64: 11");
  CHECK(shell.output("clsift clip in --axes 0,2 --sigma 2 --output mask -o out.npy") == "");
  CHECK(show(decode(shell.read("out.npy"))) == "uint8 2x2x3: 0 0 0 0 0 0 0 0 1 0 0 0");

  // A whole table is one row, which has none of its columns' names.
  for (const std::string table : {"a,b\n1,2\n3,9\n", "a\n1\n2\n3\n9\n"}) {
    shell.write("table", table);
    CHECK(shell.output("clsift stats table --dtype float32 --median --axes 0,1") == "2.5\n");
    CHECK(shell.output("clsift stats table --dtype float32 --quantiles 0,1 --axes 0,1") == "1,9\n");
  }
}

TEST_CASE("--biweight in stats, filter and outliers") {
  const Shell shell;
  shell.write("in", "1 2 3 5 8 100");
  const auto number = [&](const std::string& call) {
    return std::stod(shell.output("clsift " + call + " in --dtype float32"));
  };
  CHECK(number("stats --biweight 6") == doctest::Approx(3.7372939));
  CHECK(number("stats --biweight 5 --steps 100") == doctest::Approx(3.6557053));
  CHECK(number("filter --biweight 2 --window 6 --edge valid") == doctest::Approx(3.3129534));
  CHECK(shell.output("clsift outliers in --dtype float32 --biweight 6 --steps 2 --window 6 "
                     "--edge hold --sigma 5 --output mask") == "0\n0\n0\n0\n0\n1\n");
}

TEST_CASE("--own-rank, in windows of samples and of time") {
  const Shell shell;
  shell.write("in", "t,v\n1,5\n2,5\n3,1\n7,NA\n8,9\n9,5\n");
  const auto ranks = [&](const std::string& flags) {
    return shell.output("clsift filter in --dtype float32 --own-rank --trailing --nan omit " +
                        flags);
  };
  CHECK(ranks("--columns v --window 4") == "v\n1\n1.5\n1\nNaN\n3\n2\n");
  CHECK(ranks("--columns v --window 4 --ties min") == "v\n1\n1\n1\nNaN\n3\n2\n");
  CHECK(ranks("--time t --span 3 --ties max") == "t,v\n1,1\n2,2\n3,1\n7,NaN\n8,1\n9,1\n");
}

TEST_CASE("every method, and any number of quantiles") {
  const Shell shell;
  shell.write("in", "10 22 46 80 160");
  const std::string stats = "clsift stats in --dtype float32 --quantile 0.25 --method ";
  for (const auto& [method, value] : {std::pair{"hazen", 19.0},
                                      {"weibull", 16},
                                      {"median_unbiased", 18},
                                      {"normal_unbiased", 18.25},
                                      {"interpolated_inverted_cdf", 13}})
    CHECK(std::stod(shell.output(stats + method)) == doctest::Approx(value));

  std::string quantiles = "0", line = "10";
  for (int i = 0; i < 20; ++i) {
    quantiles += ",0.5,1";
    line += ",46,160";
  }
  for (const std::string call : {"stats", "filter --window 5 --edge valid"})
    CHECK(shell.output("clsift " + call + " in --dtype float32 --quantiles " + quantiles) ==
          line + "\n");
}

TEST_CASE("a slip in these flags is named before the file is read") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> calls = {
      {"clip --sigma 0", "--sigma is"},
      {"clip --sigma-low inf", "--sigma-low is"},
      {"clip --sigma-high nan", "--sigma-high is"},
      {"clip --rounds -1", "--rounds is"},
      {"clip --center mode", "--center is"},
      {"clip --spread iqr", "--spread is"},
      {"clip --output sum", "--output is"},
      {"clip --axes 1,1", "--axes is"},
      {"stats --median --axes 0,", "--axes is"},
      {"stats --median --axes 0,1 --axis 0", "--axis and --axes"},
      {"stats --biweight 0", "--biweight: "},
      {"stats --biweight 6 --steps 0", "--steps: "},
      {"stats --median --steps 2", "--steps goes with --biweight"},
      {"stats --biweight 6 --method hazen", "--method goes with"},
      {"stats --median --method hazel", "--method is"},
      {"stats --own-rank", "--own-rank"},
      {"filter --window 3 --biweight inf", "--biweight: "},
      {"filter --window 3 --own-rank --ties first", "--ties is"},
      {"filter --window 3 --median --ties min", "--ties goes with --own-rank"},
      {"filter --window 3 --own-rank --residual", "--residual"},
      {"filter --window 3 --own-rank --ratio", "--ratio"},
      {"outliers --window 3 --sigma 3 --own-rank", "--own-rank"},
      {"filter2d --window 3x3 --biweight 6", "--biweight is for filter"},
  };
  for (const auto& [call, words] : calls)
    shell.fails("clsift " + call + " absent.npy -o out.npy", words);

  shell.write("in", npy("<f4", "1, 2", bytes_of<float>({1, 2})));
  shell.fails("clsift clip in --axes 0,2 -o out.npy", "--axes has 2, but in has 2 dimensions");
  shell.fails("clsift clip in --axes 1,-1 -o out.npy", "--axes names axis 1 of in twice");
  shell.write("large", "1\n9007199254740993\n");
  for (const std::string call : {"clip", "filter --window 2 --own-rank"})
    shell.fails("clsift " + call + " large -o out.npy", "2^53");
}

}  // namespace
}  // namespace clsift::test
