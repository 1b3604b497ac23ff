// The data of a job: from its file, or else seeded.
#pragma once

#include <optional>
#include <string>

#include "io/read.hpp"
#include "kernel_compare/generator.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {

struct Signals {
  HostArray array;
  int axis{};  // Not negative.
};

// For every operation but match. `band` shapes seeded data.
Signals load_signals(const options::Arguments& arguments, Generator& generator,
                     const std::optional<Band>& band = {});

// The type that seeded data has.
DType seeded_dtype(const options::Arguments& arguments);
std::uint64_t seed(const options::Arguments& arguments);

// Prints its warnings.
io::ReadOptions read_options(const options::Arguments& arguments);

HostArray host_array(const io::Array& array);

}  // namespace clsift::compare
