// How many windows should share one network, and that network's program.
#pragma once

#include "filter2d/job.hpp"
#include "network/rectangle.hpp"

namespace clsift::core::filter2d {

// Past this many values, even a network for one window takes too long to compile.
inline constexpr std::int64_t kLargestNetworkArea = 256;

struct Family {
  network::RectangleSelection selection;
  double cost;  // Of one output, in minima and maxima.
};

// Each side is as given, or with 0 the cheapest on this device.
Family choose_family(const Device& device, const Job& job, network::Size given);

// `defines` are the file's own.
Program network_program(const Runtime& runtime, const std::string& file, const Job& job,
                        const Family& family, const Defines& defines);

}  // namespace clsift::core::filter2d
