// What a user's filter is told of its job.
#pragma once

#include <clsift/filter.hpp>

#include "kernel_compare/signature.hpp"

namespace clsift::compare {

// Throws Status::unsupported unless the job is a plain mean of ranks.
UserSignature filter_signature(const Layout& input, const Layout& output,
                               const FilterOptions& options);

}  // namespace clsift::compare
