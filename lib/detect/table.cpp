#include "detect/launcher.hpp"
#include "detect/operation.hpp"
#include "search/results.hpp"

namespace clsift::core::detect {
namespace {

Row<Job, HitLauncher> tuned_row(const char* name) {
  return {{name, name},
          Devices::all,
          [=](const Runtime& runtime, const Job& job, const Settings& settings) {
            return make_launcher(runtime, job, concat("detect/", name, ".cl"),
                                 tuned_geometry(runtime.device(), job, settings));
          }};
}

Row<Job, HitLauncher> max_row() {
  Row<Job, HitLauncher> row = tuned_row("max");
  row.obstacle = [](const Device&, const Job& job, const Settings&) {
    if (job.assume_finite || !is_float(job.input().dtype)) return "";
    return "it can lose a hit to a NaN, so it needs assume_finite (--assume-finite)";
  };
  return row;
}

Row<Job, HitLauncher> serial_row(const char* name, const char* file) {
  const auto make_serial = [=](const Runtime& runtime, const Job& job, const Settings&) {
    return make_launcher(runtime, job, file, serial_geometry(runtime.device(), job));
  };
  return {{name, name}, Devices::all, make_serial};
}

std::string job_class(const Job& job) {
  const std::int64_t length = job.input().length;
  const char* size = length < 64 ? "short" : (length < 16384 ? "medium" : "long");
  return concat(name_of(job.output), "-", size, job.input().interleaved() ? "-across" : "-along");
}

// With rare hits all tuned variants wait for a GPU's memory, and with many `branch` reads less. A
// CPU's caches are fast enough for the branches to show.
std::vector<std::string_view> preferred(const Device& device, const Job& /*job*/) {
  return {device.vector_cpu ? "select" : "branch"};
}

}  // namespace

const Table<Job, HitLauncher>& table() {
  static const Table<Job, HitLauncher> table{
      "detect",
      {{"branch-serial"},
       {"fmax-serial"},
       {"branch", geometry_parameters()},
       {"fmax", geometry_parameters()},
       {"max", geometry_parameters()},
       {"select", geometry_parameters()}},
      {serial_row("branch-serial", "detect/branch.cl"), serial_row("fmax-serial", "detect/fmax.cl"),
       tuned_row("branch"), tuned_row("fmax"), max_row(), tuned_row("select")},
      job_class,
      preferred};
  return table;
}

}  // namespace clsift::core::detect
