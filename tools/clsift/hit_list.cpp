#include "hit_list.hpp"

#include <algorithm>

namespace clsift::program {
namespace {

constexpr std::int64_t kLeastRoom = std::int64_t{1} << 20;
constexpr std::int64_t kValuesPerUsualHit = 32;
constexpr std::int64_t kEventWidth = 4;

}  // namespace

HitList::HitList(const io::Signals& signals, bool has_events, std::optional<DType> score_type)
    : signals_(signals), width_(has_events ? kEventWidth : 2), score_type_(score_type) {
  const std::int64_t values = signals.array.layout.size();
  make_room(std::min(values, std::max(kLeastRoom, values / kValuesPerUsualHit)));
}

void HitList::make_room(std::int64_t capacity) {
  capacity_ = capacity;
  entries_ = scores_ = {};
  entries_ = io::reserve(Layout(DType::int64, {capacity, width_}).bytes());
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

View HitList::entries() const { return view(entries_.as<std::int64_t>(), {capacity_, width_}); }

std::optional<View> HitList::scores() const {
  if (!score_type_) return std::nullopt;
  return View(scores_.data(), Layout(*score_type_, {capacity_}));
}

std::int64_t HitList::row(std::int64_t hit) const {
  return entries_.as<std::int64_t>()[width_ * hit];
}

std::int64_t HitList::position(std::int64_t hit) const {
  return entries_.as<std::int64_t>()[width_ * hit + width_ - 1];
}

void HitList::write(io::Destination& destination, const std::vector<std::string>& more_names,
                    const std::function<void(io::TableWriter&, std::int64_t)>& more_cells) const {
  if (!destination.is_text()) {
    const View result = destination.allocate(DType::int64, {count_, width_});
    std::copy_n(entries_.data(), result.layout().bytes(), static_cast<char*>(result.data()));
    return destination.commit();
  }
  const io::Times* times = signals_.array.times.get();
  const bool has_events = width_ == kEventWidth;
  const auto columns =
      has_events || times != nullptr ? io::row_names(signals_) : std::vector<std::string>{};
  std::vector<std::string> names = {"row", "position"};
  if (has_events) names = {"row", "first", "last", "peak"};
  names.insert(names.end(), more_names.begin(), more_names.end());
  if (times != nullptr) names.emplace_back("time");
  if (!columns.empty()) names.emplace_back("column");
  if (signals_.array.column_names.empty() && !destination.is_terminal()) names.clear();
  destination.commit_lines(names, count_, [&](io::TableWriter& table, std::int64_t hit) {
    for (std::int64_t i = 0; i < width_; ++i)
      table.cell(DType::int64, entries_.data(), width_ * hit + i);
    if (more_cells) more_cells(table, hit);
    if (times != nullptr) table.text(times->text(position(hit)));
    if (!columns.empty()) table.name(columns.at(row(hit)));
  });
}

}  // namespace clsift::program
