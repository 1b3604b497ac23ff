#include "columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clsift::program {
namespace {

struct Table {
  std::int64_t sources;  // The columns of one quantile.
  std::vector<std::string> names;
  const io::Times* times = nullptr;
  std::int64_t first_sample = 0;
};

void commit_table(io::Destination& destination, const Table& table, const ConstView& result,
                  const std::vector<double>& quantiles) {
  std::vector<std::string> header;
  if (table.times != nullptr && !table.names.empty()) header = table.times->names;
  for (const std::string& name : table.names) {
    if (quantiles.empty()) header.push_back(name);
    for (const double quantile : quantiles) header.push_back(fmt::format("{}_q{}", name, quantile));
  }
  const Layout layout = result.layout();
  const std::int64_t planes = std::max<std::int64_t>(std::ssize(quantiles), 1);
  const std::int64_t lines = layout.size() / planes / std::max<std::int64_t>(table.sources, 1);
  destination.commit_lines(header, lines, [&](io::TableWriter& writer, std::int64_t line) {
    if (table.times != nullptr) {
      writer.text(table.times->cells[table.first_sample + line]);
      if (!table.times->clocks.empty()) writer.text(table.times->clocks[table.first_sample + line]);
    }
    for (std::int64_t source = 0; source < table.sources; ++source) {
      for (std::int64_t plane = 0; plane < planes; ++plane)
        writer.cell(layout.dtype(), result.data(), (plane * lines + line) * table.sources + source);
    }
  });
}

}  // namespace

void commit_by_sample(io::Destination& destination, const io::Signals& input,
                      const ConstView& result, std::int64_t first_sample,
                      const std::vector<double>& quantiles) {
  const io::Array& array = input.array;
  const io::Times* times = array.times && !array.times->names.empty() ? array.times.get() : nullptr;
  if (!destination.is_text() || !array.is_table || (times == nullptr && quantiles.empty()))
    return destination.commit(array.column_names);
  const std::int64_t sources = array.layout.shape().size() > 1 ? result.layout().shape().back() : 1;
  const bool has_names = std::ssize(array.column_names) == sources;
  commit_table(
      destination,
      {sources, has_names ? array.column_names : std::vector<std::string>{}, times, first_sample},
      result, quantiles);
}

void commit_by_row(io::Destination& destination, const io::Signals& input, const ConstView& result,
                   const std::vector<double>& quantiles) {
  const std::vector<std::string> names = io::row_names(input);
  if (!destination.is_text() || !input.array.is_table || quantiles.empty())
    return destination.commit(names);
  commit_table(destination, {std::max<std::int64_t>(std::ssize(names), 1), names}, result,
               quantiles);
}

}  // namespace clsift::program
