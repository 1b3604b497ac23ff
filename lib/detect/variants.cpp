#include "detect/variants.hpp"

#include "search/results.hpp"

namespace clsift::core {
namespace {

using DetectVariant = Variant<DetectJob, DetectBuffers>;

constexpr char kBranch[] = "detect/branch.cl";
constexpr char kFmax[] = "detect/fmax.cl";
constexpr char kMax[] = "detect/max.cl";
constexpr char kSelect[] = "detect/select.cl";

template <const char* kFile>
auto make_tuned(Runtime& runtime, const DetectJob& job, const Settings& settings) {
  return make_detect_launcher(runtime, job, kFile, tuned_geometry(runtime.device(), job, settings));
}

template <const char* kFile>
auto make_serial(Runtime& runtime, const DetectJob& job, const Settings& /*settings*/) {
  return make_detect_launcher(runtime, job, kFile, serial_geometry(runtime.device(), job));
}

std::string needs_finite_values(const Device& /*device*/, const DetectJob& job) {
  if (job.assume_finite || !is_float(job.input.dtype)) return {};
  return "it can lose a hit to a NaN, so it needs assume_finite (--assume-finite)";
}

std::string job_class(const DetectJob& job) {
  const std::int64_t length = job.input.length;
  const char* size = length < 64 ? "short" : (length < 16384 ? "medium" : "long");
  return concat(name_of(job.output), "-", size, job.input.interleaved() ? "-across" : "-along");
}

// With rare hits all tuned variants wait for a GPU's memory, and with many `branch` reads less. A
// CPU's caches are fast enough for the branches to show.
std::vector<std::string_view> preferred(const Device& device, const DetectJob& /*job*/) {
  return {device.vector_cpu ? "select" : "branch"};
}

}  // namespace

const Operation<DetectJob, DetectBuffers>& detect_operation() {
  static const Operation<DetectJob, DetectBuffers> operation{
      "detect",
      {DetectVariant{{"branch-serial"}, make_serial<kBranch>},
       DetectVariant{{"fmax-serial"}, make_serial<kFmax>},
       DetectVariant{{"branch", geometry_parameters()}, make_tuned<kBranch>},
       DetectVariant{{"fmax", geometry_parameters()}, make_tuned<kFmax>},
       DetectVariant{{"max", geometry_parameters()}, make_tuned<kMax>, needs_finite_values},
       DetectVariant{{"select", geometry_parameters()}, make_tuned<kSelect>}},
      job_class,
      preferred};
  return operation;
}

}  // namespace clsift::core
