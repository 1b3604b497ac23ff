#include "io/times.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/dates.hpp"
#include "io/errors.hpp"
#include "io/npy.hpp"
#include "io/read.hpp"
#include "io/table/lines.hpp"

namespace clsift::io {
namespace {

// Takes nothing if a number comes before the first date.
void read_dates(std::string_view text, Times& times) {
  LineReader reader(text, {});
  for (Line line; reader.read(line);) {
    const std::string_view cell = line.has_text() ? line.cells.front() : "";
    if (times.cells.empty()) {
      const bool is_number =
          times.format.empty() && !is_missing(cell) && parse_number<double>(cell, true);
      if (is_number) return;
      if (!is_date(cell, times.format) && !looks_like_time(cell)) continue;
    }
    times.cells.emplace_back(cell);
    times.lines.push_back(line.start.line);
  }
  while (!times.cells.empty() && times.cells.back().empty()) times.cells.pop_back();
}

}  // namespace

std::string Times::text(std::int64_t index) const {
  if (!layout) return clocks.empty() ? cells[index] : cells[index] + ' ' + clocks[index];
  return visit_dtype(layout->dtype(),
                     [&]<class T>(T) { return fmt::to_string(+memory.as<T>()[index]); });
}

bool Times::is_missing(std::int64_t index) const {
  return notation.is_missing_word(cells[index]) || cells[index] == "NaT" ||
         (!clocks.empty() && notation.is_missing_word(clocks[index]));
}

void Times::refuse(std::int64_t index, const std::string& why) const {
  bad_input(fmt::format("{}, {} {}: the time {} {}", file, layout ? "position" : "line",
                        layout ? index : lines[index], quote(text(index)), why));
}

Times read_times(const std::string& path, const ReadOptions& of_input) {
  Times times{.file = path, .format = of_input.time_format};
  const Memory file = load_file(path);
  if (!is_npy(file.text())) read_dates(text_of_table(file, path, of_input).text(), times);
  if (!times.cells.empty()) return times;
  if (!times.format.empty())
    bad_input(
        fmt::format("{} has no line that fits --time-format {}", path, shell_word(times.format)));
  ReadOptions options = for_second_file(of_input);
  options.on_cell = [&](std::string_view cell, std::int64_t line) {
    times.cells.emplace_back(cell);
    times.lines.push_back(line);
  };
  const Array array = decode_array(file, path, options);
  const Extents shape = array.layout.shape();
  if (std::ranges::count_if(shape, [](std::int64_t length) { return length != 1; }) > 1)
    bad_input(
        fmt::format("{} holds {} values; times must be one list", path, fmt::join(shape, "x")));
  if (array.is_table) return times;
  times.memory = array.memory;
  times.layout = array.layout;
  return times;
}

}  // namespace clsift::io
