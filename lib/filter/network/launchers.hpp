// The two shapes of the `network` variant.
#pragma once

#include <functional>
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

// Launches a program that is built on lane_kernel.h. `make_program` gets `defines` with the
// constants of the tile added. With 0 for `lanes`, they are those of the native vector.
using LaneProgramMaker = std::function<Program(const Defines&)>;
std::unique_ptr<FilterLauncher> make_in_lanes(const Device& device, const SlidingJob& job,
                                              std::int64_t group, std::int64_t lanes,
                                              Defines defines,
                                              const LaneProgramMaker& make_program);

std::unique_ptr<FilterLauncher> make_network_in_lanes(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape, const Settings& settings);
std::unique_ptr<FilterLauncher> make_network_in_tiles(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape, const Settings& settings);

// The least local memory with which the tiles work.
std::int64_t least_tile_bytes(const SlidingJob& job);

}  // namespace clsift::core
