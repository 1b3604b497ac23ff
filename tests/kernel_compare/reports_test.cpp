#include <doctest/doctest.h>

#include "kernel_compare/report/markup.hpp"
#include "kernel_compare/report/records.hpp"
#include "races.hpp"
#include "support/targets.hpp"

namespace clsift::compare {
namespace {

// A single race and a sweep, with `name` wherever text from outside can go.
Run run_naming(const std::string& name) {
  Race single = race_of({timed(name, 1), wrong(name + "2")});
  single.device = single.job = single.results[1].fault = name;
  single.skipped = {{name, name, true}};
  std::vector<Race> races(3, single);
  for (const int point : {1, 2}) {
    races[point].sweep = name;
    races[point].job = races[point].point = name + std::to_string(point);
  }
  Run run = run_of(races);
  run.devices[0].driver = run.library_version = name;
  return run;
}

}  // namespace

TEST_CASE("names stay text in the page and in the chart") {
  const Run run = run_naming("<script>'&\"\x01");
  for (const std::string& markup : {to_html(run), to_svg(run)}) {
    CHECK(holds(markup, "&#60;script&#62;&#39;&#38;&#34; "));
    CHECK_FALSE(holds(markup, "<script"));
    CHECK_FALSE(holds(markup, "\x01"));
  }
}

TEST_CASE("the page needs no other file, and has a chart for each race or sweep") {
  const Run run = run_naming("name");
  const std::string page = to_html(run);
  CHECK(run.groups().size() == 2);
  CHECK(page.find("<svg") != page.rfind("<svg"));
  for (const char* link : {"src=", "href=", "url(", "@import"}) CHECK_FALSE(holds(page, link));
}

TEST_CASE("charts mark the user's kernel, and those of sweeps show spreads") {
  Run run = run_naming("name");
  for (Race& race : run.races) race.results = {own(timed("x", 1)), own(wrong("y"))};
  const std::string charts = to_svg(from_json(to_json(run), "saved"));
  for (const char* words : {"keys/s (yours)", ">x (yours)<", "your y is WRONG", "class='spread'"})
    CHECK(holds(charts, words));
}

TEST_CASE("a job of no items draws no NaN") {
  Run run = run_naming("name");
  for (Race& race : run.races) race.results[0].items = 0;
  CHECK_FALSE(holds(to_html(run), "nan"));
}

TEST_CASE("JSON has the documented fields, and reads back to the same run") {
  const std::string json = to_json(run_naming("a \"quoted\" \\ name"));
  for (const std::string field :
       {"results", "skipped", "device", "op", "variant", "shape", "correct", "checked", "chosen",
        "compile_seconds", "kernel_seconds", "total_seconds", "items_per_second", "reason"}) {
    CHECK(holds(json, '"' + field + "\":"));
  }
  CHECK(holds(json, "\"version\": 1"));
  CHECK(holds(json, "\"kernel_seconds\": null"));
  CHECK(to_json(from_json(json, "saved")) == json);
  CHECK(from_json(to_json(run_naming("not UTF-8 \xff")), "saved").races.size() == 3);
}

TEST_CASE("foreign, cut or newer JSON is refused by name") {
  const std::string json = to_json(run_naming("name"));
  test::check_refused([&] { from_json(json.substr(0, 200), "old.json"); }, "old.json is not");
  test::check_refused([] { from_json("[1]", "old.json"); }, "old.json is not");
  test::check_refused([] { from_json(R"({"version": 2})", "old.json"); }, "has version 2");
}

TEST_CASE("CSV quotes its cells, and a spreadsheet runs none of them") {
  const std::string csv = to_csv(run_naming("=1+1,\"x\""));
  CHECK(csv.starts_with("device,op,job,"));
  CHECK(holds(csv, "\n\"'=1+1,\"\"x\"\"\",sort,"));
  CHECK(holds(csv, ",10x100,"));
}

}  // namespace clsift::compare
