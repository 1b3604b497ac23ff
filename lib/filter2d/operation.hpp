// The two forms of filter2d.
#pragma once

#include "filter2d/table.hpp"
#include "pieces/pipeline.hpp"

namespace clsift::core::filter2d {

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::filter2d
