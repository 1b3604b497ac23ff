// How many windows should share one network, and that network's program.
#pragma once

#include "filter2d/job.hpp"
#include "network/family.hpp"

namespace clsift::core::filter2d {

// Past this many values, a network overflows a GPU's registers, or takes a CPU too long to compile.
inline std::int64_t largest_network_area(const Device& device) {
  return device.vector_cpu ? 13 * 13 : 16 * 16;
}

struct Family {
  network::FamilySelection selection;  // With `fills_gaps`, the program has both networks.
  double cost;                         // Of one output, in minima and maxima.
};

// Each side is as given, or with 0 the cheapest on this device.
Family choose_family(const Device& device, const Job& job, Cell given);

// `defines` are the file's own.
Program network_program(const Runtime& runtime, const std::string& file, const Family& family,
                        Defines defines);

}  // namespace clsift::core::filter2d
