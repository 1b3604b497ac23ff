// The comparator networks of one selection, as the functions that cl_kernels/filter/network/tree.h
// calls. Each distinct network is written once: small functions compile far faster than one large.
#pragma once

#include <string>

#include "network/selection.hpp"

namespace clsift::core::filter {

// Groups of up to `leaf` windows, a power of two, are finished by one network. A looped sort of
// the core is shorter, and needs the macro SORT_HALVES.
std::string network_source(const network::Selection& selection, int leaf, bool loops_core_sort);

// For one rank of windows of any width, with the sorts apart from the merges, and no `start`.
std::string any_rank_source(int family, int leaf);

// Only `finish`, for some neighbouring ranks of windows of any width, and one sort.
std::string leaf_source(int windows, int ranks, int sorted_count);

}  // namespace clsift::core::filter
