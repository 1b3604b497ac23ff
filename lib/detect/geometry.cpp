#include "detect/geometry.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace clsift::core::detect {
namespace {

using std::int64_t;

constexpr int64_t kGpuVectorBytes = 16;
constexpr int64_t kMaxBurst = 16;
// No segment is cut shorter, which bounds the workspace.
constexpr int64_t kMinSegmentLength = 128;
constexpr int64_t kManyRows = 1 << 16;
// A CPU's work-group only saves the driver's cost for each unit.
constexpr int64_t kCpuGroup = 32;
// Shorter segments would spend a CPU's time on starting and ending them.
constexpr int64_t kCpuSegmentLength = 4096;
// Rows are folded until a memory line is this wide.
constexpr int64_t kFoldedWidth = 64;

// Sorts the batch dimensions by the input's strides, so that Fortran order is as fast as C order.
Geometry in_memory_order(const Job& job) {
  const Rows& input = job.input();
  const Rows numbers = input.with_length(1).row_by_row();
  std::vector<int> order(input.batch_dims);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
    return std::abs(input.strides[a]) > std::abs(input.strides[b]);
  });
  const auto sorted = [&](const Rows& rows) {
    Rows result = rows;
    for (int d = 0; d < rows.batch_dims; ++d) {
      result.shape[d] = rows.shape[order[d]];
      result.strides[d] = rows.strides[order[d]];
    }
    return result.for_kernel();
  };
  Geometry geometry{
      .rows = sorted(input), .numbers = sorted(numbers), .split = {input.count(), job.output}};
  geometry.is_flat =
      std::max({geometry.rows.dims, geometry.numbers.dims, job.result().for_kernel().dims}) <= 1;
  geometry.split.carry = job.carry ? 1 : 0;
  return geometry;
}

bool lie_side_by_side(const shared::Rows& rows) {
  return rows.count > 1 && std::abs(rows.strides[0]) < std::abs(rows.step);
}

// The widest vector that fits in `values`. Two lanes would not repay a program of their own.
int64_t lanes_within(int64_t values, int64_t most) {
  return values < std::min<int64_t>(most, 4) ? 1 : floor_power_of_two(std::min(values, most));
}

// Cuts `lines` into about `units` units, in whole steps. Lists of hits want short segments
// instead, since a segment with several hits is read twice.
void cut(Geometry& geometry, const Settings& settings, int64_t lines, int64_t units, int64_t least,
         int64_t step) {
  const int64_t length = geometry.rows.length;
  const int64_t segments = std::max<int64_t>(units / std::max<int64_t>(lines, 1), 1);
  const int64_t wanted = geometry.split.output == shared::OUTPUT_HITS
                             ? settings.at("hit_segment")
                             : std::max(ceil_div(length, segments), least);
  const int64_t clamped = std::clamp(wanted, kMinSegmentLength, kMaxSegmentLength / 2);
  geometry.split.cut(length, round_up(clamped, step));
}

void shape_for_gpu(Geometry& geometry, const Device& device, DType dtype,
                   const Settings& settings) {
  const shared::Rows& rows = geometry.rows;
  Split& split = geometry.split;
  geometry.group = device.group_size(settings.at("group"), kTallyBytes);
  geometry.teamwork = true;
  if (rows.step == 1) {
    const int64_t most = std::min<int64_t>(settings.at("lanes"), kGpuVectorBytes / bytes_of(dtype));
    geometry.lanes = lanes_within(rows.length, most);
  }
  // It takes more scalars than vectors to keep as many bytes in flight.
  const int64_t scale = geometry.lanes == 1 && rows.length >= 4 ? 4 : 1;
  geometry.burst = std::min(settings.at("block") * scale, kMaxBurst);

  const int64_t burst_values = geometry.lanes * geometry.burst;
  const int64_t longest = split.output == shared::OUTPUT_HITS
                              ? std::min<int64_t>(rows.length, settings.at("hit_segment"))
                              : rows.length;
  int64_t team = std::clamp<int64_t>(ceil_div(longest, burst_values), 1, geometry.group);
  if (lie_side_by_side(rows)) {
    split.lines_first = 1;
    const int64_t side_by_side = std::min<int64_t>(rows.sizes[0], settings.at("rows_abreast"));
    team = std::clamp<int64_t>(geometry.group / side_by_side, 1, team);
  }
  split.team = static_cast<std::int32_t>(team);
  split.teams = static_cast<std::int32_t>(geometry.group / team);
  cut(geometry, settings, rows.count, device.compute_units * settings.at("waves") * split.teams, 1,
      team * burst_values);
}

// Nothing if the rows don't fill a vector, not even when folded.
std::optional<shared::Abreast> abreast_of(const shared::Rows& rows, int64_t lanes) {
  if (!lie_side_by_side(rows) || rows.strides[0] != 1 || lanes == 1) return std::nullopt;
  const int64_t adjacent = rows.sizes[0];
  const bool can_fold = rows.step == adjacent && rows.length >= kFoldedWidth;
  if (!can_fold && adjacent < lanes) return std::nullopt;
  return shared::Abreast{adjacent, ceil_div(adjacent, shared::TILE_ROWS),
                         can_fold ? ceil_power_of_two(ceil_div(kFoldedWidth, adjacent)) : 1};
}

void shape_for_cpu(Geometry& geometry, const Device& device, const Settings& settings) {
  const shared::Rows& rows = geometry.rows;
  const int64_t groups = device.compute_units * settings.at("waves");
  geometry.burst = settings.at("block");
  geometry.split.lines_first = lie_side_by_side(rows) ? 1 : 0;
  geometry.abreast = abreast_of(rows, settings.at("lanes"));
  if (const auto& abreast = geometry.abreast) {
    geometry.lanes = settings.at("lanes");
    geometry.burst = std::min(2 * geometry.burst, kMaxBurst);
    cut(geometry, settings, rows.count / abreast->rows * abreast->tiles, groups,
        kCpuSegmentLength / 8 * abreast->fold, geometry.burst * abreast->fold);
    return;
  }
  // Narrower vectors are worth compiling, but not shipping.
  if (rows.step == 1 && (device.has_compiler || rows.length >= settings.at("lanes")))
    geometry.lanes = lanes_within(rows.length, settings.at("lanes"));
  geometry.group = device.group_size(kCpuGroup);
  geometry.split.teams = static_cast<std::int32_t>(geometry.group);
  // Rows that share cache lines take turns at short segments, so that memory is read only once.
  const bool take_turns = geometry.split.lines_first != 0;
  cut(geometry, settings, rows.count,
      take_turns ? rows.count * rows.length : groups * geometry.group,
      take_turns ? 2 * kMinSegmentLength : kCpuSegmentLength, geometry.lanes * geometry.burst);
}

}  // namespace

bool Geometry::has_many_whole_rows() const {
  return split.lines >= kManyRows && split.segments == 1;
}

int64_t Geometry::groups() const {
  if (!abreast) return split.groups();
  return split.lines / abreast->rows * abreast->tiles * split.segments;
}

std::vector<Parameter> geometry_parameters() {
  return {{"lanes", {16, 8, 1}, kInProgram}, {"block", {4, 2, 8}, kInProgram},
          {"waves", {128, 32, 512}},         {"hit_segment", {512, 256, 1024, 4096}},
          {"group", {128, 64, 256, 512}},    {"rows_abreast", {32, 64, 256}}};
}

Geometry tuned_geometry(const Device& device, const Job& job, const Settings& settings) {
  Geometry geometry = in_memory_order(job);
  if (device.vector_cpu) {
    shape_for_cpu(geometry, device, settings);
  } else {
    shape_for_gpu(geometry, device, job.input().dtype, settings);
  }
  if (device.has_compiler && geometry.has_many_whole_rows() && geometry.rows.length > 0) {
    const int64_t vectors = ceil_div(geometry.rows.length, geometry.abreast ? 1 : geometry.lanes);
    geometry.burst = std::min(geometry.burst, vectors);
  }
  return geometry;
}

Geometry serial_geometry(const Device& device, const Job& job) {
  Geometry geometry = in_memory_order(job);
  geometry.group = device.group_size(device.vector_cpu ? kCpuGroup : 256);
  geometry.split.teams = static_cast<std::int32_t>(geometry.group);
  geometry.split.cut(job.input().length, kMaxSegmentLength);
  return geometry;
}

}  // namespace clsift::core::detect
