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

Slices slices_of(const Cutting& cutting, int id, const HostArray& array, const Box& box) {
  Slices slices;
  for (int axis = 0; axis < kMaxAxes; ++axis) {
    const auto& [positions, halo, efficient_side] = cutting.axes[axis];
    if (axis == 0 && cutting.elements_for[id]) {
      slices[axis] = cutting.elements_for[id](box[axis]);
    } else if (box[axis].length() < positions && array.role.cut != Cut::one_a_row) {
      const bool has_halo = array.role.cut == Cut::with_halo;
      slices[axis] = has_halo ? halo.around(box[axis], array.rows.extent(axis)) : box[axis];
    }
  }
  return slices;
}

}  // namespace

Cutting whole_rows(const Device& device, const Rows& rows) {
  // Interleaved rows share their cache lines, and a CPU wants a vector of them for each core.
  const std::int64_t together = device.vector_cpu ? 16 * device.compute_units : 64;
  return {.rows = rows, .efficient_size = rows.interleaved() ? together : 1};
}

Segment Halo::around(Segment positions, std::int64_t length) const {
  const Segment needed{positions.begin - lead, positions.end - lead + window - 1};
  if (wraps) return needed;
  // A padded piece holds a whole window of real samples, for the padding to repeat.
  return {std::max<std::int64_t>(std::min(needed.begin, length - window), 0),
          std::min(std::max(needed.end, window), length)};
}

Cutting::Shape Cutting::shape(std::int64_t size) const {
  const auto& [positions, halo, efficient_side] = axes[0];
  if (size < efficient_side) return {1, size};
  const std::int64_t side_by_side = std::min(size / efficient_side, abreast);
  if (side_by_side < abreast) return {side_by_side, efficient_side};
  return {std::max(abreast, size / positions), std::min(size / abreast, positions)};
}

std::int64_t Cutting::cut(const HostArrays& arrays, Piece& piece) const {
  piece.starts_rows = piece.box[0].begin == 0;
  piece.ends_rows = piece.box[0].end == axes[0].positions;
  std::int64_t bytes_at_ends = 0;
  for (int id = 0; id < kMaxArrays; ++id) {
    if (!arrays[id] || arrays[id]->role.cut == Cut::whole || piece.layouts[id]) continue;
    HostArray array = *arrays[id];
    const Slices slices = slices_of(*this, id, array, piece.box);
    if (array.role.cut == Cut::one_a_position) {
      piece.add(id, array, {std::nullopt, slices[0]});
      continue;
    }
    static_cast<HostRows&>(array) = array.block(piece.block);
    if (array.role.cut == Cut::with_halo) {
      for (int axis = 0; axis < kMaxAxes; ++axis)
        piece.first_sample[axis] = slices[axis].value_or(Segment{}).begin;
    } else if (slices[0]) {
      const std::int64_t other_elements = array.rows.length - slices[0]->length();
      const std::int64_t other_positions = axes[0].positions - piece.box[0].length();
      bytes_at_ends += array.rows.with_length(other_elements - other_positions).bytes();
    }
    const int output = written_in_place(arrays, id);
    if (output >= 0) array.role.is_written = true;
    piece.add(id, array, slices);
    if (output >= 0) piece.add_in_place(output, id);
  }
  return bytes_at_ends;
}

}  // namespace clsift::core
