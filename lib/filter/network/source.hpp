// The comparator networks of one selection, as the functions that cl_kernels/filter/network/tree.h
// calls. Each distinct network is written once: small functions compile far faster than one large.
#pragma once

#include <string>

#include "network/selection.hpp"

namespace clsift::core::filter {

// Groups of up to `leaf` windows, a power of two, are finished by one network.
std::string network_source(const network::Selection& selection, int leaf);

}  // namespace clsift::core::filter
