#include "hit_list.hpp"

#include <algorithm>

namespace clsift::program {
namespace {

constexpr std::int64_t kLeastRoom = std::int64_t{1} << 20;
constexpr std::int64_t kValuesPerUsualHit = 32;

}  // namespace

HitList::HitList(const io::Signals& signals, std::optional<DType> score_type)
    : score_type_(score_type), input_has_header_(!signals.array.column_names.empty()) {
  const std::int64_t values = signals.array.layout.size();
  make_room(std::min(values, std::max(kLeastRoom, values / kValuesPerUsualHit)));
}

void HitList::make_room(std::int64_t capacity) {
  capacity_ = capacity;
  pairs_ = scores_ = {};
  pairs_ = io::reserve(Layout(DType::int64, {capacity, 2}).bytes());
  if (score_type_) scores_ = io::reserve(Layout(*score_type_, {capacity}).bytes());
}

Report HitList::fill(const std::function<Report()>& search) {
  while (true) {
    Report report = search();
    count_ = static_cast<std::int64_t>(report.hits);
    if (count_ <= capacity_) return report;
    make_room(count_);
  }
}

View HitList::pairs() const { return view(pairs_.as<std::int64_t>(), {capacity_, 2}); }

std::optional<View> HitList::scores() const {
  if (!score_type_) return std::nullopt;
  return View(scores_.data(), Layout(*score_type_, {capacity_}));
}

std::int64_t HitList::row(std::int64_t hit) const { return pairs_.as<std::int64_t>()[2 * hit]; }

std::int64_t HitList::position(std::int64_t hit) const {
  return pairs_.as<std::int64_t>()[2 * hit + 1];
}

void HitList::write(io::Destination& destination, const std::vector<std::string>& more_names,
                    const std::function<void(io::TableWriter&, std::int64_t)>& more_cells) const {
  if (!destination.is_text()) {
    const View result = destination.allocate(DType::int64, {count_, 2});
    std::copy_n(pairs_.data(), result.layout().bytes(), static_cast<char*>(result.data()));
    return destination.commit();
  }
  std::vector<std::string> names;
  if (input_has_header_ || destination.is_terminal()) {
    names = {"row", "position"};
    names.insert(names.end(), more_names.begin(), more_names.end());
  }
  destination.commit_lines(names, count_, [&](io::TableWriter& table, std::int64_t hit) {
    table.cell(DType::int64, pairs_.data(), 2 * hit);
    table.cell(DType::int64, pairs_.data(), 2 * hit + 1);
    if (more_cells) more_cells(table, hit);
  });
}

}  // namespace clsift::program
