#include "sort/network_shape.hpp"

#include <algorithm>

#include "runtime/tuning/second_pipe.hpp"
#include "sort/grid.hpp"

namespace clsift::core::sort {
namespace {

constexpr std::int64_t kPromisedLength = 1024;
// The second pass holds a rank, a position and as many bits of the key in one 32-bit word.
constexpr std::int64_t kLongestTwoPassRow = 1024;

constexpr std::int64_t kLanes = 8;
// For a work-item's arrays: half the smallest stack that a driver's thread may have, or else a
// CPU's local memory, which is not on the stack.
constexpr std::int64_t kPrivateBytes = std::int64_t{256} << 10;
constexpr std::int64_t kLocalBytes = std::int64_t{512} << 10;
constexpr std::int64_t kRegisterBytes = 512;
constexpr std::int64_t kSmallCapacity = 1024;
// Interleaved rows are moved this many vectors abreast.
constexpr std::int64_t kMostBundles = 4;
// A work-item takes about this many keys, to spread the cost of starting it.
constexpr std::int64_t kKeysOfLoneItem = 16384;

constexpr std::int64_t kMostItems = 256;
constexpr std::int64_t kMostItemBytes = 128;
constexpr std::int64_t kSectorBytes = 32;

// The size of the words of cl_kernels/sort/words.h.
std::int64_t word_bytes(const Job& job, std::int64_t length) {
  const std::int64_t key_bytes = job.bytes(KEYS);
  const bool wide_values = job.bytes(VALUES) == 8;
  const bool too_long = job.is_stable() && key_bytes == 4 && length > kLongestTwoPassRow;
  return key_bytes == 8 || wide_values || too_long ? 8 : 4;
}

// A work-group's words, as in cl_kernels/common/tile.h.
struct Tile {
  std::int64_t words;
  std::int64_t item_words;
  std::int64_t word_bytes;

  [[nodiscard]] std::int64_t items() const { return words / item_words; }
  [[nodiscard]] bool fits(const Device& device, const Job& job) const {
    const std::int64_t slot_bytes = word_bytes + (job.is_stable() ? 2 : 0);
    return items() <= device.group_size(kMostItems) &&
           (words + items()) * slot_bytes <= device.free_local_memory();
  }
};

bool tile_takes(const Device& device, const Job& job, std::int64_t run) {
  const std::int64_t bytes = word_bytes(job, run);
  return Tile{run, kMostItemBytes / bytes, bytes}.fits(device, job);
}

bool works_in_lanes(const Device& device, const Job& job) {
  return device.vector_cpu || !tile_takes(device, job, kPromisedLength);
}

bool is_interleaved(const Job& job) {
  return job.keys().interleaved() || job.output().interleaved();
}

// A CPU's driver reserves none of it.
bool has_large_local_memory(const Device& device) {
  return device.vector_cpu && device.local_memory >= kLocalBytes;
}

// The vectors in each of a work-item's arrays.
std::int64_t capacity_of(std::int64_t memory, const Job& job, std::int64_t bytes) {
  return memory / ((job.is_stable() ? 2 : 1) * kLanes * bytes);
}

NetworkShape lane_shape(const Device& device, const Job& job, std::int64_t run,
                        std::int64_t bytes) {
  const std::int64_t held = std::min(run, kRegisterBytes / (kLanes * bytes));
  // On a CPU, where unused memory costs nothing, two programs serve all lengths; or one, if its
  // arrays are not on the stack.
  const bool is_small = device.has_compiler && run * kMostBundles <= kSmallCapacity;
  const bool is_local = !is_small && has_large_local_memory(device);
  const std::int64_t large = capacity_of(is_local ? kLocalBytes : kPrivateBytes, job, bytes);
  const std::int64_t capacity = !device.vector_cpu ? run
                                : is_small         ? kSmallCapacity
                                                   : std::max(large, run);
  // Fewer lanes make room for a longer row.
  const std::int64_t lanes = device.vector_cpu && run > large ? kLanes / 2 : kLanes;
  // Few enough rows that each core gets several work-items.
  const std::int64_t plenty = job.keys().size() / (8 * device.compute_units);
  const std::int64_t wanted =
      std::max(kKeysOfLoneItem, is_interleaved(job) ? kMostBundles * lanes * run : 0);
  const std::int64_t bundles = std::min(wanted, plenty) / (lanes * run);
  NetworkShape shape{job_defines(job), 1, lanes * std::max<std::int64_t>(bundles, 1)};
  shape.defines.set("WORD_BYTES", bytes)
      .set("WORD", bytes == 8 ? "ulong" : "uint")
      .set("LANES", lanes)
      .set("LANE_WORDS", concat(bytes == 8 ? "ulong" : "uint", lanes))
      .set("WORDS_SPACE", is_local ? "local" : "private")
      .set("HELD_LOG2", log2_of(held))
      .set("MOST_BUNDLES", kMostBundles)
      .set("CAPACITY", capacity);
  return shape;
}

// Starts from what the settings wish for, and gives way until the device can run it.
Tile fit_tile(const Device& device, const Job& job, std::int64_t run, Tile tile) {
  while (!tile.fits(device, job)) {
    if (tile.item_words * tile.word_bytes < kMostItemBytes) {
      tile.item_words *= 2;
    } else if (tile.words > std::max(run, tile.item_words)) {
      tile.words /= 2;
    } else {
      break;
    }
  }
  return tile;
}

NetworkShape tile_shape(const Device& device, const Job& job, std::int64_t run, std::int64_t bytes,
                        Network network, const Settings& settings) {
  std::int64_t item_words = settings.at("item_bytes") / bytes;
  if (network == Network::odd_even) item_words = std::max(item_words, run);
  const std::int64_t least_rows = is_interleaved(job) ? kSectorBytes / job.bytes(KEYS) : 1;
  const std::int64_t words = std::max(item_words * settings.at("group_size"), run * least_rows);
  const Tile tile = fit_tile(device, job, run, {words, item_words, bytes});
  NetworkShape shape{job_defines(job), tile.items(), tile.words / run};
  shape.defines.set("WORD_BYTES", bytes)
      .set("TILE_WORD", bytes == 8 ? "ulong" : "uint")
      .set("ITEM_LOG2", log2_of(tile.item_words))
      .set("TILE_LOG2", log2_of(tile.words))
      .set("RUN_LOG2", log2_of(run))
      .set("SECOND_PIPE", second_pipe(device, settings));
  return shape;
}

}  // namespace

std::vector<Parameter> network_parameters() {
  return {{"item_bytes", {128, 64, 32, 16}},
          {"group_size", {128, 64, 256, 32}},
          second_pipe_parameter()};
}

std::int64_t longest_bitonic_row(const Device& device, const Job& job) {
  if (device.vector_cpu)
    return capacity_of(kLocalBytes, job, word_bytes(job, 2 * kLongestTwoPassRow));
  std::int64_t length = kPromisedLength;
  while (tile_takes(device, job, 2 * length)) length *= 2;
  return length;
}

std::int64_t longest_fast_row(const Device& device, const Job& job) {
  const bool is_on_stack = device.vector_cpu && !has_large_local_memory(device);
  return longest_bitonic_row(device, job) / (is_on_stack ? kLocalBytes / kPrivateBytes : 1);
}

NetworkShape network_shape(const Device& device, const Job& job, std::int64_t length,
                           Network network, const Settings& settings) {
  const std::int64_t run = ceil_power_of_two(std::max<std::int64_t>(length, 2));
  const std::int64_t bytes = word_bytes(job, run);
  if (works_in_lanes(device, job)) return lane_shape(device, job, run, bytes);
  NetworkShape shape = tile_shape(device, job, run, bytes, network, settings);
  shape.defines.set("PADDED", length < run);
  return shape;
}

}  // namespace clsift::core::sort
