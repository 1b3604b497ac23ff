#include "kernel_compare/jobs.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "catalog.hpp"
#include "kernel_compare/contenders.hpp"
#include "kernel_compare/generator.hpp"
#include "kernel_compare/suite.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "support/targets.hpp"

namespace clsift::compare {
namespace {

std::vector<Job> jobs_of(const std::string& text) { return parse_jobs(text, "jobs", {}); }

template <class T>
std::span<const T> values_of(const HostArray& array) {
  return {static_cast<const T*>(array.memory.get()), static_cast<std::size_t>(array.layout.size())};
}

}  // namespace

TEST_CASE("lists make every combination, and a job's text leaves out how it is measured") {
  const auto jobs = jobs_of(
      "\n# a comment\nfilter --axis 0,1 --no-host --window=9,31 --median \"a b.npy\" # too");
  REQUIRE(jobs.size() == 4);
  CHECK(jobs[1].text == "filter \"a b.npy\" --window 9 --median --axis 1");
  CHECK(jobs[1].point == "window=9 axis=1");
  CHECK(jobs[1].sweep == "filter \"a b.npy\" --window 9,31 --median --axis 0,1");
  CHECK(jobs[1].line == 3);
  CHECK(jobs_of("sort a,b.csv --columns x,y --variant a,b").size() == 1);
  CHECK(jobs_of("sort a.csv --separator , --decimal , --missing a,b").size() == 1);
}

TEST_CASE("a wrong line of jobs is refused by its number") {
  test::check_refused([] { jobs_of("sort --shape 8\nsort --shap 8"); }, "jobs, line 2");
  test::check_refused([] { jobs_of("tune"); }, "starts with an operation");
  test::check_refused([] { jobs_of("sort --json"); }, "--json is for the whole run");
  test::check_refused([] { jobs_of("# none"); }, "holds no job");
}

TEST_CASE("the contenders are the catalog's variants, once for each combination of settings") {
  for (const core::OperationInfo& operation : core::catalog()) {
    const std::string line =
        std::string(operation.name) + (operation.name == "filter"     ? " --window 3"
                                       : operation.name == "filter2d" ? " --window 3x3"
                                                                      : "");
    CHECK(contenders_of(jobs_of(line)[0].arguments).size() == operation.variants.size());
    for (const core::VariantInfo& variant : operation.variants) {
      std::string flags = std::string(" --variant ") + variant.name;
      std::size_t combinations = 1;
      for (const core::Parameter& parameter : variant.parameters) {
        flags += std::string(" --set ") + variant.name + "." + std::string(parameter.name) + "=all";
        combinations *= parameter.candidates.size();
      }
      std::set<std::string> distinct;
      for (const Contender& one : contenders_of(jobs_of(line + flags)[0].arguments)) {
        distinct.insert(one.settings_text());
      }
      CHECK(distinct.size() == combinations);
    }
  }
}

TEST_CASE("the suite and the grid have valid jobs of every operation") {
  Generator generator;
  for (const char* command : {"", "grid", "tune"}) {
    options::Arguments arguments;
    arguments.command = command;
    arguments.set("--elements", {"64K"});
    std::set<std::string> operations;
    for (const Job& job : built_in_jobs(arguments, {})) {
      CHECK(load_workload(job.arguments, generator)->items > 0);
      operations.insert(job.arguments.command);
    }
    // outliers has no tuning of its own.
    CHECK(operations.size() == (arguments.command == "tune" ? 7 : 8));
  }
}

TEST_CASE("seeded data follows its recipe") {
  const Recipe plain = {.shape = {100, 1000}};
  const HostArray first = Generator().make(plain);
  CHECK(std::ranges::equal(values_of<float>(first), values_of<float>(Generator().make(plain))));
  Generator generator;
  CHECK(values_of<float>(generator.make({.shape = {8}, .seed = 1}))[0] !=
        values_of<float>(first)[0]);

  const HostArray sorted = generator.make({DType::int16, {100000}, 0, Pattern::sorted});
  CHECK(std::ranges::is_sorted(values_of<std::int16_t>(sorted)));
  CHECK(values_of<std::int16_t>(sorted).front() == -32768);
  CHECK(values_of<std::int16_t>(sorted).back() == 32767);

  const auto distinct = [&](Pattern pattern) {
    const auto values = values_of<float>(generator.make({.shape = {100}, .pattern = pattern}));
    return std::set(values.begin(), values.end()).size();
  };
  CHECK(distinct(Pattern::constant) == 1);
  CHECK(distinct(Pattern::two_valued) == 2);

  const auto rare = values_of<float>(
      generator.make({.shape = {100000}, .nan_rate = 0.1, .band = Band{0, 1, 2, 0.5}}));
  CHECK(std::abs(std::ranges::count_if(rare, [](float x) { return std::isnan(x); }) - 10000) < 400);
  CHECK(std::abs(std::ranges::count_if(rare, [](float x) { return x > 1; }) - 45000) < 700);

  const auto draws = values_of<std::uint32_t>(
      generator.make({.dtype = DType::uint32, .shape = {50, 3}, .draw_from = 3}));
  for (std::size_t i = 0; i < draws.size(); i += 3)
    CHECK(draws[i] * draws[i + 1] * draws[i + 2] == 6);
}

}  // namespace clsift::compare
