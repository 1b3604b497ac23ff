#include "io/times.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/calendar.hpp"
#include "io/errors.hpp"
#include "io/npy.hpp"
#include "io/read.hpp"
#include "io/table/lines.hpp"

namespace clsift::io {
namespace {

// Takes nothing if a number comes before the first date.
void read_dates(std::string_view text, Times& times) {
  LineReader reader(without_byte_order_mark(text), {});
  for (Line line; reader.read(line);) {
    const std::string_view cell = line.has_text() ? line.cells.front() : "";
    if (times.cells.empty() && !starts_with_date(cell)) {
      if (!is_missing(cell) && parse_number<double>(cell, true)) return;
      continue;
    }
    times.cells.emplace_back(cell);
    times.lines.push_back(line.start.line);
  }
  while (!times.cells.empty() && times.cells.back().empty()) times.cells.pop_back();
}

}  // namespace

std::string Times::text(std::int64_t index) const {
  if (!layout) return cells[index];
  return visit_dtype(layout->dtype(),
                     [&]<class T>(T) { return fmt::to_string(+memory.as<T>()[index]); });
}

void Times::refuse(std::int64_t index, const std::string& why) const {
  bad_input(fmt::format("{}, {} {}: the time {} {}", file, layout ? "position" : "line",
                        layout ? index : lines[index], quote(text(index)), why));
}

Times read_times(const std::string& path, const ReadOptions& of_input) {
  Times times{.file = path};
  const Memory file = load_file(path);
  if (!is_npy(file.text())) read_dates(file.text(), times);
  if (!times.cells.empty()) return times;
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
