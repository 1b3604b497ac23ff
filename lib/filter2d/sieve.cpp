// Launches cl_kernels/filter2d/sieve.cl.
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"
#include "runtime/programs/records.hpp"

namespace clsift::core::filter2d {
namespace {

using shared::LONGEST_SIDE;

constexpr std::int64_t kLargeGroup = 256;
constexpr std::int64_t kSmallGroup = 64;

struct Shape {
  std::int64_t group_size;
  std::int64_t side;
  std::int64_t capacity;
  std::int64_t local_memory;
};

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
#include "filter2d/sieve/records.h"
  static constexpr Shape kSizes{GROUP_SIZE, TILE_SIDE, CAPACITY, sizeof(Scratch)};
};

std::optional<Shape> shape_for(const Device& device, const Job& job, const Settings& settings) {
  for (const std::int64_t group_size : {kLargeGroup, kSmallGroup}) {
    const Shape shape = record_sizes<Measure>(job.output().dtype, group_size);
    const bool is_allowed = settings.at("tile") == 0 || shape.side <= settings.at("tile");
    if (is_allowed && group_size <= device.max_group_size &&
        shape.local_memory <= device.free_local_memory())
      return shape;
  }
  return std::nullopt;
}

Program program_for(const Runtime& runtime, const Job& job, const Settings& settings) {
  const Shape shape = *shape_for(runtime.device(), job, settings);
  return {runtime, "filter2d/sieve.cl",
          type_defines(job.input().dtype)
              .set("SHORT_BLOCKS", runtime.device().quirks.slow_on_long_blocks)
              .set("GROUP_SIZE", shape.group_size)
              .set("ITEM_LOG2", log2_of(shape.capacity / shape.group_size))
              .set("TILE_LOG2", log2_of(shape.capacity))};
}

std::unique_ptr<Launcher> make_sieve(const Runtime& runtime, const Job& job,
                                     const Settings& settings) {
  const Shape shape = *shape_for(runtime.device(), job, settings);
  return group_for_each(Tiles(job, shape.side, shape.side),
                        program_for(runtime, job, settings).kernel("sieve_tile", shape.group_size));
}

Limits limits(const Device& device, const Job& job, const Settings& settings) {
  return {
      needs("64 work-items with their local memory", shape_for(device, job, settings).has_value())};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  return {seconds_for(device, job.output().size(), kSieveNanoseconds)};
}

}  // namespace

Entry sieve_entry() {
  return {.names = {"general", "general-sieve"},
          .takes = {Devices::gpus, kOneRank},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_sieve};
}

}  // namespace clsift::core::filter2d
