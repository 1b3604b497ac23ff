// An operation is a table with a row for each kernel, and choose() picks the row for a job.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/launching/plan.hpp"

namespace clsift::core {

// Something to tune. Every candidate must give right results on every device and job, so the
// launcher clamps it to what fits. The first holds where no tuning says otherwise.
struct Parameter {
  std::string_view name;
  std::vector<int> candidates;
};

// The value of each of a variant's parameters, for one device and job.
using Settings = std::map<std::string_view, int>;

// A name for one or more kernels, which share its parameters.
struct Variant {
  const char* name;
  std::vector<Parameter> parameters{};
};

// Who the choice is for.
enum class Use {
  plan,  // It is launched often, so the fastest kernel wins whatever it takes to compile.
  call,  // The caller waits for the compiler too, and max_memory applies.
};

// The devices that a kernel is written for; see Device::vector_cpu.
enum class Devices { all, cpus, gpus };

template <class Job, class Made = Launcher>
struct Row {
  Names names;
  Devices devices;
  std::function<std::unique_ptr<Made>(const Runtime&, const Job&, const Settings&)> make;
  // Why it cannot do a job, such as "it takes rows of up to 32, not 40"; empty if it can.
  std::function<std::string(const Device&, const Job&, const Settings&)> obstacle{};
  // Whether its variant should run it rather than a later row.
  bool (*suits)(const Device&, const Job&, const Settings&) = nullptr;
  // Whether `auto` should run it for a single call.
  bool (*suits_a_call)(const Runtime&, const Job&, const Settings&) = nullptr;
};

template <class Job, class Made = Launcher>
struct Table {
  const char* operation;
  std::vector<Variant> variants;  // The first is the textbook baseline.
  std::vector<Row<Job, Made>> rows;
  // Names, with no spaces, the jobs that share their tuning, such as "mean-256-across".
  std::string (*job_class)(const Job&);
  // What `auto` runs where no tuning says otherwise: the first of these that can do the job.
  std::vector<std::string_view> (*preferred)(const Device&, const Job&);
};

// It is made once for a whole job, and serves all its pieces.
template <class Job, class Made = Launcher>
struct Choice {
  const Row<Job, Made>* row;
  Settings settings;

  [[nodiscard]] std::unique_ptr<Made> make(const Runtime& runtime, const Job& job) const {
    return row->make(runtime, job, settings);
  }
};

struct TuningKey {
  const char* operation;
  std::string job_class;
};

// The values for `key`: the user's first, then the built-in one.
std::vector<std::string> tuned_values(const Runtime& runtime, const TuningKey& job,
                                      const std::string& key);
Settings tuned_settings(const Runtime& runtime, const TuningKey& job, const Variant& variant);
void warn_of_tuning(const Runtime& runtime, const TuningKey& job, const std::string& key,
                    const std::string& value);

template <class Job, class Made>
[[noreturn]] void reject_variant(const Table<Job, Made>& table, const std::string& requested) {
  std::string known = "auto";
  for (const Variant& variant : table.variants) known += concat(", ", variant.name);
  reject("variant", " is \"", requested, "\"; ", table.operation, " has ", known);
}

// The first row that can do the job, of those that `requested` names: as their variant, else as
// their kernel. For `auto` it tries what the tuning names, and then what the table prefers.
template <class Job, class Made>
Choice<Job, Made> choose(const Runtime& runtime, const Table<Job, Made>& table, const Job& job,
                         const std::string& requested, Use use) {
  const Device& device = runtime.device();
  const TuningKey key{table.operation, table.job_class(job)};
  const bool is_auto = requested.empty() || requested == "auto";
  std::vector<std::string> wishes{requested};
  if (is_auto) {
    wishes = tuned_values(runtime, key, "variant");
    for (const std::string_view name : table.preferred(device, job)) wishes.emplace_back(name);
  }
  const auto variant_named = [&](std::string_view name) {
    return std::ranges::find(table.variants, name, &Variant::name);
  };
  std::string refusal;
  for (const std::string& wish : wishes) {
    const bool is_variant = variant_named(wish) != table.variants.end();
    bool is_known = false;
    refusal = device.vector_cpu ? "it is written for GPUs" : "it is written for CPUs";
    for (const Row<Job, Made>& row : table.rows) {
      if (wish != (is_variant ? row.names.variant : row.names.kernel)) continue;
      is_known = true;
      if (row.devices == (device.vector_cpu ? Devices::gpus : Devices::cpus)) continue;
      Settings settings = tuned_settings(runtime, key, *variant_named(row.names.variant));
      refusal = row.obstacle ? row.obstacle(device, job, settings) : "";
      if (!refusal.empty() || (is_variant && row.suits && !row.suits(device, job, settings)))
        continue;
      const bool asks = is_auto && use == Use::call && row.suits_a_call;
      if (!asks || row.suits_a_call(runtime, job, settings)) return {&row, std::move(settings)};
    }
    if (!is_known && !is_auto) reject_variant(table, requested);
    if (!is_known) warn_of_tuning(runtime, key, "variant", wish);
  }
  fail_for(Status::unsupported, "variant", " ", wishes.back(), " of ", table.operation,
           " cannot do this job: ", refusal);
}

// For a job that one row of the table does alone.
template <class Job, class Made>
Plan plan_from(const Runtime& runtime, const Table<Job, Made>& table, const Job& job) {
  const Choice<Job, Made> choice = choose(runtime, table, job, job.variant, Use::plan);
  return {runtime, job.layouts, choice.make(runtime, job), choice.row->names, table.job_class(job)};
}

// For Row::make, where a launcher's constructor takes just its arguments.
template <class Made, class Job>
std::unique_ptr<Launcher> make(const Runtime& runtime, const Job& job, const Settings& settings) {
  return std::make_unique<Made>(runtime, job, settings);
}

}  // namespace clsift::core
