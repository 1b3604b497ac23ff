#include "filter/ranges.hpp"

#include <algorithm>
#include <utility>

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"

namespace clsift::core::filter {
namespace {

class WithRanges : public Launcher {
 public:
  WithRanges(std::unique_ptr<Launcher> launcher, int id, DeviceBuffer ranges)
      : launcher_(std::move(launcher)), id_(id), ranges_(std::move(ranges)) {
    workspace_ = launcher_->workspace();
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    Buffers all = buffers;
    all[id_] = ranges_.mem();
    launcher_->enqueue(chain, all, workspace);
  }

 private:
  std::unique_ptr<Launcher> launcher_;
  int id_;
  DeviceBuffer ranges_;
};

}  // namespace

Rows range_rows(const clsift_layout& layout) {
  check_layout("ranges", layout);
  if (layout.ndim != 2 || layout.shape[1] != 2)
    reject("ranges has the shape ", shape_text(layout), "; it must be [outputs][2]");
  return of_dtype("ranges", rows_along("ranges", layout, 1), DType::int64);
}

Ranges::Ranges(const clsift_array& given, std::int64_t samples)
    : array_{{static_cast<std::byte*>(given.data), range_rows(given.layout)},
             reads("ranges", Cut::whole)},
      samples_(samples) {
  host_region(array_.role, rows(), given.data);
  array_.has_gaps = has_gaps(rows());
  Stretch last;
  for (std::int64_t output = 0, count = rows().count(); output < count; ++output) {
    const Stretch range = at(output);
    if (range.begin < last.begin || range.end < std::max(last.end, range.begin) ||
        range.end > samples || range.length() > CLSIFT_MAX_WINDOW)
      refuse(output);
    longest_ = std::max(longest_, range.length());
    longest_with_own_ = std::max(longest_with_own_,
                                 std::max(range.end, output + 1) - std::min(range.begin, output));
    last = range;
  }
}

Stretch Ranges::at(std::int64_t output) const {
  const auto* range =
      reinterpret_cast<const std::int64_t*>(array_.data) + output * rows().strides[0];
  return {range[0], range[rows().step]};
}

void Ranges::refuse(std::int64_t output) const {
  const Stretch range = at(output);
  const std::string subject = concat("ranges[", output, "] is ", range.begin, ":", range.end);
  if (range.begin < 0 || range.begin > range.end || range.end > samples_)
    reject(subject, ", but a row has ", samples_,
           " samples; it must have 0 <= begin <= end <= ", samples_);
  if (range.length() > CLSIFT_MAX_WINDOW)
    reject(subject, ", a window of ", range.length(), " samples; the limit is ", CLSIFT_MAX_WINDOW);
  reject(subject, ", after ", at(output - 1).begin, ":", at(output - 1).end,
         "; neither begins nor ends may fall");
}

Stretch Ranges::samples_for(Stretch outputs, bool own) const {
  Stretch needed{at(outputs.begin).begin, at(outputs.end - 1).end};
  if (own) needed = {std::min(needed.begin, outputs.begin), std::max(needed.end, outputs.end)};
  // Then all the smallest pieces are alike, and a refusal comes before anything is written.
  const std::int64_t least = std::min(own ? longest_with_own_ : longest_, samples_);
  needed.begin = std::min(needed.begin, samples_ - least);
  return {needed.begin, std::max(needed.end, needed.begin + least)};
}

void Ranges::check_apart_from(const HostArrays& arrays) const {
  for (const std::optional<HostArray>& array : arrays) {
    if (!array) continue;
    check_no_overlap(std::array{host_region(array->role, array->rows, array->data),
                                host_region(array_.role, rows(), array_.data)});
  }
}

void Ranges::send(Piece& piece, int id, Stretch outputs) const {
  HostArray part = array_;
  part.data += outputs.begin * rows().strides[0] * bytes_of(DType::int64);
  part.rows.shape[0] = outputs.length();
  piece.add(id, part);
}

std::unique_ptr<Launcher> Ranges::bound_to(const Runtime& runtime,
                                           std::unique_ptr<Launcher> launcher, int id) const {
  HostArray dense = array_;
  if (rows() != rows().row_by_row()) {
    dense = new_array(rows().row_by_row(), array_.role);
    copy_elements(array_, dense);
  }
  return std::make_unique<WithRanges>(std::move(launcher), id,
                                      DeviceBuffer(runtime, rows().bytes(), dense.data));
}

}  // namespace clsift::core::filter
