#include "catalog.hpp"

#include "clip/operation.hpp"
#include "filter2d/table.hpp"
#include "match/operation.hpp"
#include "outliers/operation.hpp"
#include "sort/operation.hpp"

namespace clsift::core {
namespace {

template <class Job, class Made>
OperationInfo describe(const Table<Job, Made>& table) {
  OperationInfo info{table.operation, {}};
  for (const Variant& variant : table.variants) info.variants.push_back({variant});
  for (const KernelEntry<Job, Made>& entry : table.kernels) {
    const auto named = [&](std::string_view name) {
      return std::ranges::find(info.variants, name, &Variant::name);
    };
    if (named(entry.names.kernel) == info.variants.end())
      named(entry.names.variant)->kernels.push_back(entry.names.kernel);
  }
  return info;
}

}  // namespace

std::vector<OperationInfo> catalog() {
  return {describe(filter::table()), describe(stats::table()), describe(sort::table()),
          describe(detect::table()), describe(match::table()), describe(filter2d::table()),
          describe(clip::table())};
}

std::vector<VariantInfo> variants_of(std::string_view operation) {
  for (const OperationInfo& info : catalog()) {
    if (info.name == operation) return info.variants;
  }
  return {};
}

}  // namespace clsift::core
