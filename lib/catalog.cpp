#include "catalog.hpp"

#include "detect/variants.hpp"
#include "filter/variants.hpp"
#include "match/variants.hpp"
#include "sort/operation.hpp"
#include "stats/variants.hpp"

namespace clsift::core {
namespace {

template <class Job, class Buffers>
OperationInfo describe(const Operation<Job, Buffers>& operation) {
  OperationInfo info{operation.name, {}};
  for (const auto& variant : operation.variants) info.variants.push_back(variant.info);
  return info;
}

}  // namespace

std::vector<OperationInfo> catalog() {
  std::vector<OperationInfo> operations;
  operations.push_back(describe(filter_operation()));
  operations.push_back(describe(stats_operation()));
  operations.push_back(describe(sort_operation()));
  operations.push_back(describe(detect_operation()));
  operations.push_back(describe(match_operation()));
  return operations;
}

std::vector<VariantInfo> variants_of(std::string_view operation) {
  for (const OperationInfo& info : catalog()) {
    if (info.name == operation) return info.variants;
  }
  return {};
}

}  // namespace clsift::core
