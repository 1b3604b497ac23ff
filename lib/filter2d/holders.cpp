#include "filter2d/holders.hpp"

namespace clsift::core::filter2d {

Holders::Holders(const Runtime& runtime, const Job& job, Cell tile, Cell patch, int lanes) {
  const Cell samples = job.footprint.reach_of(tile);
  const int before = samples.volume();
  std::vector<cl_uint> words(before + samples.number_of(tile + Cell{-1, -1, 0}));
  std::vector<int> places;
  for (const Cell cell : job.footprint.cells()) places.push_back(samples.number_of(cell));
  patch.x /= lanes;
  for (int bit = 0; bit < shared::PATCH_OUTPUTS; ++bit) {
    Cell output = patch.cell_at(bit);
    output.x *= lanes;
    const int first = before - samples.number_of(output);
    for (const int place : places) words[first - place] |= 1U << bit;
  }
  buffer_ = {runtime, static_cast<std::int64_t>(std::span(words).size_bytes()), words.data()};
  bytes_before_ = before * std::int64_t{sizeof(cl_uint)};
}

}  // namespace clsift::core::filter2d
