#include "kernel_compare/workloads/load.hpp"

#include <map>

namespace clsift::compare {

std::unique_ptr<Workload> load_workload(const options::Arguments& arguments, Generator& generator) {
  const std::map<std::string, decltype(&load_filter)> loaders = {
      {"filter", load_filter},     {"stats", load_stats},       {"detect", load_detect},
      {"outliers", load_outliers}, {"sort", load_sort},         {"match", load_match},
      {"filter2d", load_filter2d}, {"filter3d", load_filter3d}, {"clip", load_clip}};
  return loaders.at(arguments.command)(arguments, generator);
}

}  // namespace clsift::compare
