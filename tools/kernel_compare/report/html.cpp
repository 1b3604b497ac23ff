#include <fmt/format.h>

#include "kernel_compare/report/cells.hpp"
#include "kernel_compare/report/markup.hpp"

namespace clsift::compare {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kernel-compare</title>
<style>
body { font: 15px/1.45 sans-serif; color: #1b1f23; background: white; max-width: 900px;
       margin: 2em auto; padding: 0 1em; }
section { border-top: 1px solid #ccd; margin-top: 2em; }
h2 { font: bold 15px monospace; margin-bottom: 0; overflow-wrap: anywhere; }
svg { max-width: 100%; height: auto; }
.table { overflow-x: auto; margin: .8em 0; }
table { border-collapse: collapse; width: 100%; font-size: 13px; }
th, td { padding: .25em .6em; text-align: right; border-bottom: 1px solid #e6e6ee; }
td:not(:first-child, :last-child) { white-space: nowrap; }
tr > :first-child, tr > :last-child { text-align: left; }
.note { color: #555; font-size: 13px; margin: .2em 0; white-space: pre-wrap; }
.failed { color: #b00020; font-weight: bold; }
summary { cursor: pointer; font-size: 13px; }
</style>
<h1>kernel-compare</h1>
)";

std::string table(const Cells& cells) {
  std::string html = "<div class=table><table>\n";
  for (const auto& row : cells) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == cells.data() ? "th" : "td", escaped(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string race_details(const Race& race) {
  std::string html = race.results.empty() ? "" : table(race_cells(race));
  for (const std::string& note : race_notes(race))
    html += "<p class=note>" + escaped(note) + "</p>\n";
  return html;
}

std::string verdict(const Race& race) {
  return escaped(race.verdict()) + "." +
         (race.passed() ? "" : " <span class=failed>A variant is wrong, or failed.</span>");
}

std::string section(const std::vector<const Race*>& group) {
  const Race& first = *group[0];
  std::string html =
      fmt::format("<section>\n<h2>{}</h2>\n<p class=note>on {}</p>\n",
                  escaped(group.size() == 1 ? first.job : first.sweep), escaped(first.device));
  if (group.size() == 1) {
    html += "<p>Verdict: " + verdict(first) + "</p>\n" + group_chart(group) + race_details(first);
  } else {
    html += group_chart(group) + table(sweep_cells(group));
    for (const Race* race : group) {
      html += fmt::format("<details><summary>{}: {}</summary>\n{}</details>\n",
                          escaped(race->point), verdict(*race), race_details(*race));
    }
  }
  return html + "</section>\n";
}

}  // namespace

std::string to_html(const Run& run) {
  std::string html(kHead);
  html += fmt::format(
      "<p>clsift {}. Higher is faster. Rates are medians, with the data on the device; a whisker "
      "shows the spread, a dark bar the variant that <code>auto</code> runs, and an orange one a "
      "kernel of yours. Only variants that agree with the host reference are timed.</p>\n",
      escaped(run.library_version));
  html += table(device_cells(run.devices));
  for (const auto& group : run.groups()) html += section(group);
  return html + "</html>\n";
}

}  // namespace clsift::compare
