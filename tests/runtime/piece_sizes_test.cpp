// How large a CPU's pieces are, which is how long a call takes to hear that it is cancelled. No
// piece here has a launcher, so nothing is run or touched.
#include <doctest/doctest.h>

#include <numeric>

#include "pieces/pipeline.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMiB = 1 << 20;

// The rows in each piece of some rows of bytes.
std::vector<std::int64_t> rows_of_pieces(const core::Runtime& runtime, std::int64_t rows,
                                         std::int64_t length, double effort) {
  const auto memory = std::make_unique_for_overwrite<std::byte[]>(rows * length);
  const core::Rows layout = core::Rows::dense(DType::uint8, rows, length);
  const core::HostArrays arrays{
      core::HostArray{{memory.get(), layout}, core::reads("input", core::Cut::by_rows)}};
  std::vector<std::int64_t> counts;
  core::run_in_pieces(
      runtime, {}, arrays, {.rows = layout, .effort = effort}, [&](core::Piece& piece) {
        piece.on_done = [&](core::Piece& done) { counts.push_back(done.block.count); };
      });
  CHECK(std::reduce(counts.begin(), counts.end()) == rows);
  return counts;
}

}  // namespace

TEST_CASE("a CPU's pieces shrink with the effort of their job, but keep a row for each core") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const core::Runtime& runtime = runtime_of(target.context);
    const std::int64_t cores = runtime.device().compute_units;
    // Each job is a power of two times too large, so that no rounding takes part.
    const std::int64_t usual = std::min<std::int64_t>(16 * cores, 256);
    CHECK(rows_of_pieces(runtime, 2 * usual, kMiB, 1).front() == usual / cores * cores);
    CHECK(rows_of_pieces(runtime, 128 * cores, 1024, 1024).front() == 16 * cores);
    CHECK(rows_of_pieces(runtime, 3 * cores, 1024, 1e9) == std::vector(3, cores));
  });
}

}  // namespace clsift::test
