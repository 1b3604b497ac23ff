// The two shapes of the `network` variant.
#pragma once

#include <memory>
#include <string>

#include "filter/sliding.hpp"

namespace clsift::core {

// How many windows share a core, and how many of them the last network finishes at once.
struct NetworkShape {
  std::int64_t group;
  std::int64_t leaf;
};

// `defines` starts from complete_window_defines.
Program network_program(Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines);

std::unique_ptr<FilterLauncher> make_network_in_lanes(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape, const Settings& settings);
std::unique_ptr<FilterLauncher> make_network_in_tiles(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape, const Settings& settings);

// The least local memory with which the tiles work.
std::int64_t least_tile_bytes(const SlidingJob& job);

}  // namespace clsift::core
