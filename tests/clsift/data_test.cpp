// The real data sets give the values that NumPy and SciPy give in double precision.
#include "support/data.hpp"

#include <doctest/doctest.h>

#include "io/files.hpp"
#include "support/shell.hpp"

namespace clsift::test {
namespace {

std::string data(const std::string& file) { return " '" + real_data(file) + "' "; }

std::vector<float> floats(const std::string& call) {
  const Shell shell;
  shell.output("clsift " + call + " -o out.npy");
  const io::Array result = decode(shell.read("out.npy"));
  REQUIRE(result.layout.dtype() == DType::float32);
  return {result.memory.as<float>(), result.memory.as<float>() + result.layout.size()};
}

doctest::Approx near(double value) { return doctest::Approx(value).epsilon(4e-6); }

TEST_SUITE("data" * doctest::skip(!has_real_data())) {
  TEST_CASE("the baseline of an ECG") {
    const auto baseline = floats("filter" + data("ecg_12_leads.npy") +
                                 "--axis 0 --window 208 --trim 0.25 --variant network");
    CHECK(baseline.at(104 * 12) == near(-302.58653846));
    CHECK(baseline.at(20000 * 12 + 1) == near(151.73076923));
    CHECK(baseline.at(38296 * 12 + 11) == near(-314.56730769));
  }

  TEST_CASE("the heartbeats of an ECG") {
    const Shell shell;
    shell.output("clsift outliers" + data("ecg_12_leads.npy") +
                 "--axis 0 --window 101 --median --sigma 10 --side both --output events "
                 "--merge-gap 100 -o beats.npy");
    const io::Array events = decode(shell.read("beats.npy"));
    std::vector<int> beats(12);
    for (std::int64_t i = 0; i < events.layout.size(); i += 4)
      ++beats.at(events.memory.as<std::int64_t>()[i]);
    CHECK(beats == std::vector(12, 52));
  }

  TEST_CASE("a star's brightness, with gaps") {
    const auto median =
        floats("filter" + data("kepler_flux.npy") + "--window 201 --median --nan omit");
    CHECK(median.at(100) == near(93071.78125));
    CHECK(median.at(2000) == near(92542.33984375));
    CHECK(median.at(4000) == near(92933.09765625));
  }

  TEST_CASE("a pulsar") {
    const Shell shell;
    const std::string file = data("pulsar_series.npy");
    CHECK(shell.output("clsift stats --median" + file) == "444826\n");
    CHECK(shell.output("clsift stats --mad" + file) == "1474.5\n");
    CHECK(shell.output("clsift detect --above 455756 --output count" + file) == "2962\n");
    CHECK(
        shell.output("clsift detect --above 455756 --dtype float32 --shape 1024x128 --offset 128" +
                     file + "| grep -c 1") == "169\n");
  }

  TEST_CASE("lottery draws") {
    const Shell shell;
    const std::string file = data("take5_draws.csv");
    const std::string call = "head -2" + file + "| clsift match" + file + "- --output count ";
    CHECK(shell.output(call) == "100\n");
    CHECK(shell.output(call + "--at-least 4") == "6\n");
    CHECK(shell.output(call + "--at-least 5") == "1\n");
  }
}

}  // namespace
}  // namespace clsift::test
