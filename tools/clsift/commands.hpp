// The sub-commands. Each checks its flags first, then its files, and only then opens a device.
#pragma once

#include "options/command_line.hpp"

namespace clsift::program {

void run_devices(const options::Arguments& arguments);
void run_filter(const options::Arguments& arguments);
void run_filter2d(const options::Arguments& arguments);
void run_filter3d(const options::Arguments& arguments);
void run_stats(const options::Arguments& arguments);
void run_clip(const options::Arguments& arguments);
void run_detect(const options::Arguments& arguments);
void run_outliers(const options::Arguments& arguments);
void run_sort(const options::Arguments& arguments);
void run_match(const options::Arguments& arguments);

}  // namespace clsift::program
