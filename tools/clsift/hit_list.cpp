#include "hit_list.hpp"

#include <algorithm>

namespace clsift::program {

HitList::HitList(const io::Signals& signals)
    : capacity_(signals.array.layout.size()),
      input_has_header_(!signals.array.column_names.empty()),
      pairs_(io::reserve(Layout(DType::int64, {capacity_, 2}).bytes())) {}

View HitList::view() const { return clsift::view(pairs_.as<std::int64_t>(), {capacity_, 2}); }

std::int64_t HitList::row(std::int64_t hit) const { return pairs_.as<std::int64_t>()[2 * hit]; }

std::int64_t HitList::position(std::int64_t hit) const {
  return pairs_.as<std::int64_t>()[2 * hit + 1];
}

void HitList::write(io::Destination& destination, std::uint64_t count,
                    const std::vector<std::string>& more_names,
                    const std::function<void(io::TableWriter&, std::int64_t)>& more_cells) const {
  if (!destination.is_text()) {
    const View result = destination.allocate(DType::int64, {count, 2});
    std::copy_n(pairs_.data(), result.layout().bytes(), static_cast<char*>(result.data()));
    return destination.commit();
  }
  std::vector<std::string> names;
  if (input_has_header_ || destination.is_terminal()) {
    names = {"row", "position"};
    names.insert(names.end(), more_names.begin(), more_names.end());
  }
  destination.commit_lines(names, static_cast<std::int64_t>(count),
                           [&](io::TableWriter& table, std::int64_t hit) {
                             table.cell(DType::int64, pairs_.data(), 2 * hit);
                             table.cell(DType::int64, pairs_.data(), 2 * hit + 1);
                             if (more_cells) more_cells(table, hit);
                           });
}

}  // namespace clsift::program
