#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "kernel_compare/report/cells.hpp"
#include "kernel_compare/report/markup.hpp"

namespace clsift::compare {
namespace {

constexpr double kWidth = 860;
constexpr double kLetterWidth = 7.2;
constexpr double kLineHeight = 24;
// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kColours = {"#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
constexpr const char* kUsersColour = "#d55e00";

struct Drawing {
  std::string elements{};
  double height{};

  void text(double x, double y, std::string_view words, std::string_view attributes = "") {
    elements += fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y + 4.5, attributes,
                            escaped(words));
  }
  void line(double x1, double y1, double x2, double y2, const char* colour, double width = 1) {
    elements +=
        fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}' stroke-width='{}'/>\n", x1,
                    y1, x2, y2, colour, width);
  }
  void whisker(double x, double top, double bottom, const char* colour) {
    elements += fmt::format(
        "<path class='spread' d='M{:.1f} {:.1f}h14m-7 0V{:.1f}m-7 0h14' stroke='{}' "
        "fill='none'/>\n",
        x - 7, top, bottom, colour);
  }
  void dot(double x, double y, const char* colour) {
    elements += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4' fill='{}'/>\n", x, y, colour);
  }
  [[nodiscard]] std::string svg() const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13' role='img'>\n"
        "<rect width='{0}' height='{1}' fill='white'/>\n{2}</svg>\n",
        kWidth, height, elements);
  }
};

double room_for(const std::vector<std::string>& labels) {
  std::size_t longest = 0;
  for (const std::string& label : labels) longest = std::max(longest, label.size());
  return std::clamp(static_cast<double>(longest) * kLetterWidth + 24, 130.0, kWidth / 2);
}

// One bar a variant, with a whisker for its spread.
void draw_bars(const Race& race, Drawing& drawing) {
  const auto ranked = race.ranking();
  const double left = room_for(labels_of({&race}));
  double top_rate = std::numeric_limits<double>::min();
  for (const Result* result : ranked)
    top_rate = std::max(top_rate, result->items / result->kernel->low);
  for (const Result* result : ranked) {
    const auto x = [&](double seconds) {
      return left + (kWidth - left - 190) * (result->items / seconds / top_rate);
    };
    const double y = drawing.height + kLineHeight / 2;
    const Timing& time = *result->kernel;
    drawing.text(left - 8, y, result->label(), "text-anchor='end'");
    drawing.line(left, y, x(time.median) + 1, y,
                 result->is_users ? kUsersColour
                 : result->chosen ? kColours[0]
                                  : "#a9b8c6",
                 17);
    drawing.line(x(time.high), y, x(time.low), y, "#222", 1.5);
    drawing.text(x(time.low) + 8, y,
                 fmt::format("{} {}/s{}", metric_text(result->items_per_second()), race.unit,
                             result->is_users ? " (yours)"
                             : result->chosen ? " (auto)"
                                              : ""));
    drawing.height += kLineHeight;
  }
}

// One line a variant, on a logarithmic scale.
void draw_lines(const std::vector<const Race*>& points, Drawing& drawing) {
  std::vector<double> exponents;
  std::vector<std::string> names;
  for (const Race* race : points) {
    names.push_back(race->point);
    for (const Result* result : race->ranking()) {
      for (const double seconds : {result->kernel->low, result->kernel->high}) {
        if (result->items > 0) exponents.push_back(std::log10(result->items / seconds));
      }
    }
  }
  if (exponents.empty()) return;
  const auto labels = labels_of(points);
  std::vector<std::string> legends;
  for (const std::string& label : labels) legends.push_back(marked_label(points, label));
  const auto [least, most] = std::minmax_element(exponents.begin(), exponents.end());
  const int lowest = static_cast<int>(std::floor(std::clamp(*least, 0.0, 20.0)));
  const int highest = static_cast<int>(std::floor(std::clamp(*most, 0.0, 20.0))) + 1;
  constexpr double kLeft = 90;
  const double right = kWidth - room_for(legends) - 20;
  const double top = drawing.height + kLineHeight + 8;
  const double bottom = top + std::max(220.0, kLineHeight * static_cast<double>(labels.size()));
  const double step = (right - kLeft) / static_cast<double>(points.size());
  const auto x = [&](std::size_t point) {
    return kLeft + step * (static_cast<double>(point) + 0.5);
  };
  const auto y = [&](double rate) {
    return bottom - (bottom - top) * (std::log10(rate) - lowest) / (highest - lowest);
  };

  drawing.text(kLeft - 8, top - 20, points[0]->unit + "/s", "text-anchor='end' fill='#555'");
  for (int exponent = lowest; exponent <= highest; ++exponent) {
    for (const double digit : {1, 2, 5}) {
      if (digit > 1 && (exponent == highest || highest - lowest > 3)) break;
      const double rate = digit * std::pow(10.0, exponent);
      drawing.line(kLeft, y(rate), right, y(rate), "#e2e2e2");
      drawing.text(kLeft - 8, y(rate), metric_text(rate), "text-anchor='end' fill='#555'");
    }
  }
  const bool crowded = std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return static_cast<double>(name.size()) * kLetterWidth > step;
  });
  for (std::size_t point = 0; point < points.size(); ++point) {
    drawing.text(x(point), bottom + 16, names[point],
                 crowded ? fmt::format("text-anchor='end' transform='rotate(-60 {:.1f} {:.1f})'",
                                       x(point), bottom + 16)
                         : "text-anchor='middle'");
  }
  bool has_marked = false;
  for (std::size_t series = 0; series < labels.size(); ++series) {
    const bool is_own = is_users(points, labels[series]);
    // Only one of the user's kernels can have their colour.
    const char* colour = is_own && !std::exchange(has_marked, true)
                             ? kUsersColour
                             : kColours.at(series % kColours.size());
    const double legend = top + kLineHeight * static_cast<double>(series);
    drawing.dot(right + 20, legend, colour);
    drawing.text(right + 32, legend, legends[series], is_own ? "font-weight='bold'" : "");
    double previous = 0;
    for (std::size_t point = 0; point < points.size(); ++point) {
      const Result* result = find_timed(*points[point], labels[series]);
      const double rate = result == nullptr ? 0 : result->items_per_second();
      if (rate > 0) drawing.dot(x(point), y(rate), colour);
      if (rate > 0 && result->has_spread())
        drawing.whisker(x(point), y(result->items / result->kernel->low),
                        y(result->items / result->kernel->high), colour);
      if (rate > 0 && previous > 0)
        drawing.line(x(point - 1), y(previous), x(point), y(rate), colour, is_own ? 4 : 2);
      previous = rate;
    }
  }
  drawing.height = bottom + (crowded ? room_for(names) : 32);
}

// A kernel of the user's that has no time would else be missing without a word.
void draw_absences(const Race& race, Drawing& drawing) {
  const auto say = [&](const std::string& kernel, const char* fate) {
    drawing.text(
        12, drawing.height + kLineHeight / 2,
        fmt::format("{}{}your {} {}", race.point, race.point.empty() ? "" : ": ", kernel, fate),
        fmt::format("fill='{}' font-weight='bold'", kUsersColour));
    drawing.height += kLineHeight;
  };
  for (const Result& result : race.results) {
    if (result.is_users && !result.correct) say(result.label(), "is WRONG");
  }
  for (const Skipped& skipped : race.skipped) {
    if (skipped.is_users) say(skipped.variant, "did not run");
  }
}

void draw_group(const std::vector<const Race*>& group, Drawing& drawing) {
  if (group.size() == 1) {
    draw_bars(*group[0], drawing);
  } else {
    draw_lines(group, drawing);
  }
  for (const Race* race : group) draw_absences(*race, drawing);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    if (std::string_view("<>&'\"").find(character) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(character));
    } else {
      // XML forbids the other control characters, even as references.
      safe += static_cast<unsigned char>(character) < ' ' && character != '\n' ? ' ' : character;
    }
  }
  return safe;
}

std::string group_chart(const std::vector<const Race*>& group) {
  Drawing drawing;
  draw_group(group, drawing);
  return drawing.svg();
}

std::string to_svg(const Run& run) {
  Drawing drawing;
  for (const auto& group : run.groups()) {
    const Race& first = *group[0];
    drawing.text(12, drawing.height + 18, first.device, "font-weight='bold'");
    drawing.text(12, drawing.height + 38, group.size() == 1 ? first.job : first.sweep,
                 "fill='#555'");
    drawing.height += 52;
    draw_group(group, drawing);
    drawing.height += 10;
  }
  return drawing.svg();
}

}  // namespace clsift::compare
