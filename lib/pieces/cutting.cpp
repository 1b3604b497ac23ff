#include "pieces/cutting.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

// The output that is this very input, or -1.
int written_in_place(const HostArrays& arrays, int input) {
  for (int id = 0; id < kMaxArrays; ++id) {
    const bool may_be = arrays[id] && arrays[id]->role.in_place_of == input;
    if (may_be && arrays[id]->data == arrays[input]->data) return id;
  }
  return -1;
}

}  // namespace

Stretch Overlap::samples_for(Stretch positions, std::int64_t length) const {
  if (samples) return samples(positions);
  const Stretch needed{positions.begin - lead, positions.end - lead + window - 1};
  if (wraps) return needed;
  // A padded piece holds a whole window of real samples, for the padding to repeat.
  return {std::max<std::int64_t>(std::min(needed.begin, length - window), 0),
          std::min(std::max(needed.end, window), length)};
}

Cutting::Shape Cutting::shape(std::int64_t size) const {
  if (size < first_length) return {1, size};
  const std::int64_t side_by_side = std::min(size / first_length, abreast);
  if (side_by_side < abreast) return {side_by_side, first_length};
  return {std::max(abreast, size / positions), std::min(size / abreast, positions)};
}

void Cutting::cut(const HostArrays& arrays, Piece& piece) const {
  piece.starts_rows = piece.stretch.begin == 0;
  piece.ends_rows = piece.stretch.end == positions;
  for (int id = 0; id < kMaxArrays; ++id) {
    if (!arrays[id] || arrays[id]->role.cut == Cut::whole || piece.layouts[id]) continue;
    HostArray array = *arrays[id];
    static_cast<HostRows&>(array) = array.block(piece.block);
    Stretch own{0, array.rows.length};
    if (array.role.cut == Cut::by_rows) {
      if (!piece.starts_rows) own.begin = overlap.extra_first + piece.stretch.begin;
      if (!piece.ends_rows) own.end = overlap.extra_first + piece.stretch.end;
    } else if (array.role.cut == Cut::with_overlap &&
               (overlap.samples || piece.stretch.length() < positions)) {
      own = overlap.samples_for(piece.stretch, array.rows.length);
      piece.first_sample = own.begin;
    }
    const int output = written_in_place(arrays, id);
    if (output >= 0) array.role.is_written = true;
    if (band) array.take_columns(array.role.cut == Cut::by_rows ? band->own : band->with_overlap);
    piece.add(id, array, own);
    if (output >= 0) piece.add_in_place(output, id);
  }
}

std::int64_t Cutting::missing_extras(const HostArrays& arrays, const Piece& piece) const {
  const std::int64_t missing =
      (piece.starts_rows ? 0 : overlap.extra_first) + (piece.ends_rows ? 0 : overlap.extra_last);
  std::int64_t bytes = 0;
  for (const std::optional<HostArray>& array : arrays) {
    if (array && array->role.cut == Cut::by_rows)
      bytes += array->rows.with_length(1).bytes() / rows.count();
  }
  return bytes * missing * piece.block.count;
}

}  // namespace clsift::core
