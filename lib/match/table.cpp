#include <algorithm>
#include <array>

#include "match/launcher.hpp"
#include "match/operation.hpp"
#include "search/results.hpp"

namespace clsift::core::match {
namespace {

// An index of bitsets this large, or this many times the rows, is one that auto accepts.
constexpr std::int64_t kModestIndexBytes = std::int64_t{256} << 20;
constexpr std::int64_t kModestIndexGrowth = 8;
// A plan's index serves many launches, so it may be larger, on a device with memory to spare.
constexpr std::int64_t kPlannedIndexBytes = std::int64_t{1} << 30;
// Rough costs on the host, in seconds, of numbering one value and of making one byte of index.
constexpr double kSecondsToNumber = 3e-9;
constexpr double kSecondsForAnIndexByte = 0.5e-9;
// What a search in bitsets takes of the time of comparing all values.
constexpr double kShareOfBitsets = 1.0 / 128;
// Of a program that reads its sizes at run time.
constexpr double kSlownessOfAnySizes = 3;

std::int64_t bytes_of_index(Encoding encoding, const Job& job) {
  return index_bytes(encoding, job.row_count(), job.rows().length, job.distinct);
}

double values_in_rows(const Job& job) {
  return static_cast<double>(job.row_count() * job.rows().length);
}

// For comparing each value of the rows with each of the queries.
double seconds_to_compare(const Device& device, const Job& job, Encoding encoding) {
  const double slowness =
      device.has_compiler || is_shipped_for_its_sizes(job, encoding) ? 1 : kSlownessOfAnySizes;
  const double comparisons = values_in_rows(job) * static_cast<double>(job.queries().size());
  return slowness *
         seconds_for(device, 1, std::max(comparisons, 1.0) / (device.vector_cpu ? 16 : 64));
}

Cost boolean_cost(const Device& device, const Job& job, const Settings&) {
  return {seconds_to_compare(device, job, Encoding::columns) * (1 + kShareOfBitsets)};
}

Cost bitsliced_cost(const Device& device, const Job& job, const Settings&) {
  const std::int64_t bytes = bytes_of_index(Encoding::value_sets, job);
  const std::int64_t spare = job.is_plan ? std::min(kPlannedIndexBytes, device.memory / 8) : 0;
  if (bytes > std::max({kModestIndexBytes, spare,
                        kModestIndexGrowth * bytes_of_index(Encoding::columns, job)}))
    return {};
  const double indexing = std::max(values_in_rows(job), 1.0) * kSecondsToNumber +
                          static_cast<double>(bytes) * kSecondsForAnIndexByte;
  return {seconds_to_compare(device, job, Encoding::value_sets) * kShareOfBitsets +
          (job.is_plan ? 0 : indexing)};
}

struct Search {
  const char* name;
  Method method;
  Cost (*cost)(const Device&, const Job&, const Settings&) = nullptr;
};

constexpr std::array kSearches{
    Search{"branch", {"match/branch.cl", Encoding::columns, false}},
    Search{"boolean", {"match/boolean.cl", Encoding::columns, true}, boolean_cost},
    Search{"bitmask", {"match/bitmask.cl", Encoding::row_sets, true}},
    Search{"bitsliced", {"match/bitsliced.cl", Encoding::value_sets, true}, bitsliced_cost},
};

std::string job_class(const Job& job) {
  const bool is_wide = std::max(job.rows().length, job.queries().length) > 16;
  return concat(
      name_of(job.output), is_wide ? "-wide" : "-narrow",
      bytes_of_index(Encoding::value_sets, job) > kModestIndexBytes ? "-sparse" : "-dense");
}

KernelEntry<Job> entry_of(const Search& search) {
  const Method method = search.method;
  const auto limits = [=](const Device& device, const Job& job, const Settings&) -> Limits {
    if (!job.is_plan) return {};
    return {{"an index of the rows", bytes_of_index(method.encoding, job), device.max_allocation, 0,
             " bytes",
             method.encoding == Encoding::columns ? "" : "; boolean suits many distinct values"}};
  };
  return {.names = {search.name, search.name},
          .limits = limits,
          .cost = search.cost,
          .program =
              [=](const Runtime& runtime, const Job& job, const Settings& settings) {
                return search_program(runtime, job, method, settings);
              },
          .make =
              [=](const Runtime& runtime, const Job& job, const Settings& settings) {
                return make_launcher(runtime, job, method, settings);
              }};
}

}  // namespace

const Table<Job>& table() {
  static const Table<Job> table = [] {
    Table<Job> made{"match", {}, {}, job_class};
    for (const Search& search : kSearches) {
      made.variants.push_back({search.name, parameters()});
      made.kernels.push_back(entry_of(search));
    }
    return made;
  }();
  return table;
}

Encoding encoding_of(const Choice<Job>& choice) {
  return kSearches.at(choice.entry - table().kernels.data()).method.encoding;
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
