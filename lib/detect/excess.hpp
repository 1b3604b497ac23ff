// How far the hits of detect lie past their thresholds.
#pragma once

#include <span>

#include "detect/events.hpp"
#include "detect/job.hpp"
#include "pieces/piece.hpp"

namespace clsift::core::detect {

std::vector<Strength> excesses_of(const Job& job, const HostArrays& arrays,
                                  std::span<const Hit> hits);

}  // namespace clsift::core::detect
