// The share of low fillers, and the ranks to keep, that serve a job's windows with any gaps.
// "Gaps in a network" in docs/design-filter.md has the proofs.
#pragma once

#include <array>

#include "filter/sliding.hpp"

namespace clsift::core::filter {

shared::Filling filling_of_quantile(const SlidingJob& job);

// For all the values that a trimmed mean keeps.
shared::Filling filling_of_mean(const SlidingJob& job);

// For a mean's lower and its higher cut, which keep equally many ranks. With no gaps that is one.
std::array<shared::Filling, 2> fillings_of_cuts(const SlidingJob& job);

}  // namespace clsift::core::filter
