#include "detect/launcher.hpp"
#include "detect/operation.hpp"
#include "search/results.hpp"

namespace clsift::core::detect {
namespace {

using Entry = KernelEntry<Job, HitLauncher>;

Entry entry_of(const char* name, const char* file, const Entry::ForJob<Geometry>& geometry,
               const Entry::ForJob<Cost>& cost = {}, const Entry::ForJob<Limits>& limits = {}) {
  return {.names = {name, name},
          .limits = limits,
          .cost = cost,
          .program =
              [=](const Runtime& runtime, const Job& job, const Settings& settings) {
                return search_program(runtime, job, file,
                                      geometry(runtime.device(), job, settings));
              },
          .make =
              [=](const Runtime& runtime, const Job& job, const Settings& settings) {
                return make_launcher(runtime, job, file, geometry(runtime.device(), job, settings));
              }};
}

// For a kernel that a CPU would never choose.
Entry unshipped(Entry entry) {
  entry.is_shipped = kNeverShipped;
  return entry;
}

Geometry serial(const Device& device, const Job& job, const Settings&) {
  return serial_geometry(device, job);
}

// With rare hits all tuned variants wait for a GPU's memory, and with many `branch` reads less. A
// CPU's caches are fast enough for the branches to show.
Entry::ForJob<Cost> cost_of(double on_cpus, double on_gpus) {
  return [=](const Device& device, const Job& job, const Settings&) {
    return Cost{seconds_for(device, job.input().size(), device.vector_cpu ? on_cpus : on_gpus)};
  };
}

Limits without_nans(const Device&, const Job& job, const Settings&) {
  return {needs("assume_finite (--assume-finite), since it can lose a hit to a NaN",
                job.assume_finite || !is_float(job.input().dtype))};
}

std::string job_class(const Job& job) {
  const std::int64_t length = job.input().length;
  const char* size = length < 64 ? "short" : (length < 16384 ? "medium" : "long");
  return concat(name_of(job.output), "-", size, job.input().interleaved() ? "-across" : "-along");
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
      {entry_of("branch-serial", "detect/branch.cl", serial),
       entry_of("fmax-serial", "detect/fmax.cl", serial),
       unshipped(entry_of("branch", "detect/branch.cl", tuned_geometry, cost_of(0.3, 0.17))),
       entry_of("fmax", "detect/fmax.cl", tuned_geometry),
       entry_of("max", "detect/max.cl", tuned_geometry, {}, without_nans),
       entry_of("select", "detect/select.cl", tuned_geometry, cost_of(0.24, 0.2))},
      job_class};
  return table;
}

}  // namespace clsift::core::detect
