#include <algorithm>
#include <array>

#include "match/launcher.hpp"
#include "match/operation.hpp"
#include "search/results.hpp"

namespace clsift::core::match {
namespace {

struct Entry {
  const char* name;
  Method method;
};

constexpr std::array kEntries{
    Entry{"branch", {"match/branch.cl", Encoding::columns, false}},
    Entry{"boolean", {"match/boolean.cl", Encoding::columns, true}},
    Entry{"bitmask", {"match/bitmask.cl", Encoding::row_sets, true}},
    Entry{"bitsliced", {"match/bitsliced.cl", Encoding::value_sets, true}},
};

// An index of bitsets this large, or this many times the rows, is one that auto accepts.
constexpr std::int64_t kModestIndexBytes = std::int64_t{256} << 20;
constexpr std::int64_t kModestIndexGrowth = 8;
// A plan's index serves many launches, so it may be larger, on a device with memory to spare.
constexpr std::int64_t kPlannedIndexBytes = std::int64_t{1} << 30;
// Rough costs on the host, in nanoseconds, of numbering one value and of making one byte of index.
constexpr double kNumberingCost = 3;
constexpr double kIndexByteCost = 0.5;

std::int64_t bytes_of_index(Encoding encoding, const Job& job) {
  return index_bytes(encoding, job.row_count(), job.rows().length, job.distinct);
}

// Whether a call on host memory would save more than it takes to make `bytes` of bitsets.
bool repays_bitsets(const Device& device, const Job& job, std::int64_t bytes) {
  const auto comparisons_per_ns =
      static_cast<double>(device.compute_units * (device.vector_cpu ? 16 : 64));
  const auto values = static_cast<double>(job.row_count() * job.rows().length);
  return values * static_cast<double>(job.queries().size()) / comparisons_per_ns >
         values * kNumberingCost + static_cast<double>(bytes) * kIndexByteCost;
}

std::vector<std::string_view> preferred(const Device& device, const Job& job) {
  const std::int64_t bytes = bytes_of_index(Encoding::value_sets, job);
  const std::int64_t spare = job.is_plan ? std::min(kPlannedIndexBytes, device.memory / 8) : 0;
  const bool is_modest =
      bytes <= std::max({kModestIndexBytes, spare,
                         kModestIndexGrowth * bytes_of_index(Encoding::columns, job)});
  if (is_modest && (job.is_plan || repays_bitsets(device, job, bytes))) {
    return {"bitsliced", "boolean"};
  }
  return {"boolean"};
}

std::string job_class(const Job& job) {
  const bool is_wide = std::max(job.rows().length, job.queries().length) > 16;
  return concat(
      name_of(job.output), is_wide ? "-wide" : "-narrow",
      bytes_of_index(Encoding::value_sets, job) > kModestIndexBytes ? "-sparse" : "-dense");
}

Row<Job> row_of(const Entry& entry) {
  const Method method = entry.method;
  const auto make_row = [=](const Runtime& runtime, const Job& job, const Settings& settings) {
    return make_launcher(runtime, job, method, settings);
  };
  const auto obstacle = [=](const Device& device, const Job& job, const Settings&) -> std::string {
    const std::int64_t bytes = bytes_of_index(method.encoding, job);
    if (!job.is_plan || bytes <= device.max_allocation) return {};
    return concat(
        "its index of the rows needs up to ", bytes, " bytes, and the device allows ",
        device.max_allocation, " in one buffer",
        method.encoding == Encoding::columns ? "" : "; boolean suits many distinct values");
  };
  return {{entry.name, entry.name}, Devices::all, make_row, obstacle};
}

}  // namespace

const Table<Job>& table() {
  static const Table<Job> table = [] {
    Table<Job> made{"match", {}, {}, job_class, preferred};
    for (const Entry& entry : kEntries) {
      made.variants.push_back({entry.name, parameters()});
      made.rows.push_back(row_of(entry));
    }
    return made;
  }();
  return table;
}

Encoding encoding_of(const Choice<Job>& choice) {
  return kEntries.at(choice.row - table().rows.data()).method.encoding;
}

Choice<Job> choose_by_rows(const Runtime& runtime, Job& job, const HostRows& searched) {
  const Use use = job.is_plan ? Use::plan : Use::call;
  // Counting takes a pass over the rows, which is wasted if even no values would not favour
  // bitsets.
  job.distinct = 0;
  Choice<Job> choice = choose(runtime, table(), job, job.variant, use);
  if (encoding_of(choice) == Encoding::columns) return choice;
  job.distinct = count_distinct(searched);
  return choose(runtime, table(), job, job.variant, use);
}

}  // namespace clsift::core::match
