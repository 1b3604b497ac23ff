// A row's step level: the noise level that the distances between neighbouring samples show.
#pragma once

#include "outliers/job.hpp"

namespace clsift::core::outliers {

// Its arrays are those of stats: the distances, as Job::differences, and the levels.
std::unique_ptr<Launcher> make_step_level(const Runtime& runtime, const Choice<stats::Job>& median,
                                          const Job& job);

}  // namespace clsift::core::outliers
