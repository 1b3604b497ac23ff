// The operations that can race.
#pragma once

#include <memory>
#include <string>

#include "kernel_compare/generator.hpp"
#include "kernel_compare/workload.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {

// Each checks its flags, then reads or makes its data.
std::unique_ptr<Workload> load_filter(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_filter2d(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_filter3d(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_stats(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_clip(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_detect(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_outliers(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_sort(const options::Arguments& arguments, Generator& generator);
std::unique_ptr<Workload> load_match(const options::Arguments& arguments, Generator& generator);

// The one for the sub-command.
std::unique_ptr<Workload> load_workload(const options::Arguments& arguments, Generator& generator);

}  // namespace clsift::compare
