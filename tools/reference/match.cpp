#include "reference/match.hpp"

#include <algorithm>
#include <cstring>

#include "reference/row.hpp"

namespace clsift::reference {
namespace {

void read_values(const Row& row, std::vector<std::uint32_t>& values) {
  values.resize(row.size());
  for (std::int64_t i = 0; i < row.size(); ++i) {
    std::memcpy(&values[i], row.address(i), sizeof values[i]);
  }
}

}  // namespace

std::vector<std::int64_t> match_query(const ConstView& rows, const ConstView& queries,
                                      std::int64_t query, const MatchOptions& options,
                                      const std::optional<ConstView>& ranges) {
  std::vector<std::uint32_t> wanted;
  read_values(Row(queries, -1, query), wanted);
  std::sort(wanted.begin(), wanted.end());
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());

  RowRange range = options.range.value_or(RowRange{0, row_count(rows.layout(), -1)});
  if (ranges) {
    range = {static_cast<std::int64_t>(element(*ranges, 2 * query)),
             static_cast<std::int64_t>(element(*ranges, 2 * query + 1))};
  }

  std::vector<std::int64_t> matches;
  std::vector<std::uint32_t> values;
  for (std::int64_t row = range.begin; row < range.end; ++row) {
    read_values(Row(rows, -1, row), values);
    const auto common = std::count_if(wanted.begin(), wanted.end(), [&](std::uint32_t value) {
      return std::find(values.begin(), values.end(), value) != values.end();
    });
    if (common >= options.at_least) matches.push_back(row);
  }
  return matches;
}

}  // namespace clsift::reference
