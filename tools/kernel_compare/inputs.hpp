// The data of a job: from its file, or else seeded.
#pragma once

#include <clsift/filter.hpp>
#include <optional>
#include <string>

#include "io/read.hpp"
#include "kernel_compare/generator.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {

struct Signals {
  HostArray array;
  int axis{};  // Not negative.
  std::shared_ptr<const io::Times> times{};
  bool is_binary_file{};
  std::vector<int> axes{};  // Where a row lies along several.
};

// In a range that every type holds. --hit-rate takes the place of `usual_rate`.
Band noise_with_spikes(const options::Arguments& arguments, double usual_rate,
                       bool are_low = false);

// For every operation but match. `band` shapes seeded data.
Signals load_signals(const options::Arguments& arguments, Generator& generator,
                     const std::optional<Band>& band = {});

// Sets the axis, and with --span the ranges, which live as long as what this returns. Seeded data
// has seeded times, 1 apart on average.
[[nodiscard]] io::Memory place_windows(const options::Arguments& arguments, const Signals& signals,
                                       FilterOptions& options);

// The samples that the reference reads for one output, and for its other work.
std::int64_t cost_of_an_output(const FilterOptions& options);

// The type that seeded data has.
DType seeded_dtype(const options::Arguments& arguments);
std::uint64_t seed(const options::Arguments& arguments);

// Prints its warnings.
io::ReadOptions read_options(const options::Arguments& arguments);

HostArray host_array(const io::Array& array);

}  // namespace clsift::compare
