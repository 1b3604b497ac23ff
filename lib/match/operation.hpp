// match: its table of kernels, the call on host memory, and the plan.
#pragma once

#include "match/launcher.hpp"
#include "pieces/pipeline.hpp"

namespace clsift::core::match {

const Table<Job>& table();

// Chooses by the rows that the job searches, which are `searched`, and sets `job.distinct`.
Choice<Job> choose_by_rows(const Runtime& runtime, Job& job, const HostRows& searched);
Encoding encoding_of(const Choice<Job>& choice);

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, Job job, HostArrays arrays);
// It makes its own index of the rows in `row_data`, and its launcher is a BatchLauncher.
Plan plan(const Runtime& runtime, Job job, DeviceMem row_data);

}  // namespace clsift::core::match
