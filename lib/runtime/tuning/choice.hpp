// Chooses from an operation's table: of the kernels that can do a job, the one that costs least.
#pragma once

#include <optional>

#include "runtime/launching/mending.hpp"
#include "runtime/launching/plan.hpp"
#include "runtime/tuning/forecast.hpp"
#include "runtime/tuning/table.hpp"

namespace clsift::core {

// Who the choice is for.
enum class Use {
  plan,  // It is launched often, so the fastest kernel wins whatever it takes to compile.
  call,  // The caller waits for the compiler too, and max_memory applies.
};

// It is made once for a whole job, and serves all its pieces.
template <class Job, class Made = Launcher>
struct Choice {
  const KernelEntry<Job, Made>* entry;
  Settings settings;
  Cost cost;

  [[nodiscard]] Names names() const { return entry->names; }
  [[nodiscard]] bool fits(const Device& device, const Job& job,
                          std::string* refusal = nullptr) const {
    return !entry->limits || are_kept(entry->limits(device, job, settings), refusal);
  }
  [[nodiscard]] std::unique_ptr<Made> make(const Runtime& runtime, const Job& job) const {
    return entry->make(runtime, job, settings);
  }
  [[nodiscard]] Forecast forecast(const Runtime& runtime, const Job& job) const {
    // A kernel that runs only where it is named or tuned has no cost.
    constexpr double kSecondsIfUnknown = 1e-3;
    Forecast own{cost.seconds == kNever ? kSecondsIfUnknown : cost.seconds};
    if (runtime.device().has_compiler)
      own.programs.push_back(entry->program(runtime, job, settings));
    return own;
  }
};

template <class Job, class Made>
class Chooser {
 public:
  using Offer = Choice<Job, Made>;

  Chooser(const Runtime& runtime, const Table<Job, Made>& table, const Job& job, Demands demands)
      : runtime_(runtime),
        table_(table),
        job_(job),
        demands_(demands),
        tuning_(runtime, table.operation, table.job_class(job)) {}

  // The cheapest that has nothing to repay, of the kernels that `name` stands for.
  [[nodiscard]] Offer named(std::string_view name) const {
    const std::vector<Offer> all = offers(name);
    if (all.empty()) refuse(name);
    return settled(at_once(all));
  }

  [[nodiscard]] Offer best(Use use) const {
    for (const std::string* name : tuning_.values("variant")) {
      if (name == nullptr) continue;
      if (!has(*name)) tuning_.warn_of_unknown("variant", *name);
      const std::vector<Offer> tuned = offers(*name);
      if (tuned.empty()) continue;
      // Its lead was measured, and the costs don't know it. So it is taken to save all the time.
      const Offer& offer = at_once(tuned);
      if (use == Use::plan || pays(offer, offer.cost.must_repay ? named(kAll).cost.seconds : 0))
        return settled(offer);
    }
    const std::vector<Offer> all = offers(kAll);
    if (all.empty()) refuse(kAll);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      if (use == Use::plan || pays(all[i], all[i + 1].cost.seconds - all[i].cost.seconds))
        return settled(all[i]);
    }
    return settled(all.back());
  }

  static constexpr std::string_view kAll{};

 private:
  [[nodiscard]] const Variant* variant_named(std::string_view name) const {
    for (const Variant& variant : table_.variants) {
      if (name == variant.name) return &variant;
    }
    return nullptr;
  }

  [[nodiscard]] bool has(std::string_view name) const {
    const auto is_named = [&](const auto& entry) { return name == entry.names.kernel; };
    return variant_named(name) != nullptr || std::ranges::any_of(table_.kernels, is_named);
  }

  // The kernels that can do the job, the cheapest first. A name is a variant's, else a kernel's.
  std::vector<Offer> offers(std::string_view name, std::string* refusal = nullptr) const {
    const Device& device = runtime_.device();
    const bool is_open = name == kAll;
    const bool is_variant = !is_open && variant_named(name) != nullptr;
    std::vector<Offer> all;
    all.reserve(table_.kernels.size());
    for (const KernelEntry<Job, Made>& entry : table_.kernels) {
      const auto [variant, kernel] = entry.names;
      if (is_open ? !entry.cost : name != (is_variant ? variant : kernel)) continue;
      if (!entry.takes.fit(device) || !can_meet(entry.takes, demands_, refusal)) continue;
      if (!entry.has_programs_on(device, job_)) {
        if (refusal != nullptr) *refusal = "it must be compiled for the job, on an OpenCL device";
        continue;
      }
      const Settings settings(tuning_, *variant_named(variant));
      Offer offer{&entry, settings, entry.cost ? entry.cost(device, job_, settings) : Cost{}};
      offer.cost.must_repay &= device.has_compiler;
      if ((is_open && offer.cost.seconds == kNever) || !offer.fits(device, job_, refusal)) continue;
      const auto is_dearer = [&](const Offer& other) {
        return other.cost.seconds > offer.cost.seconds;
      };
      all.insert(std::ranges::find_if(all, is_dearer), offer);
    }
    return all;
  }

  static Offer settled(Offer offer) {
    offer.settings.settle();
    return offer;
  }

  static const Offer& at_once(const std::vector<Offer>& all) {
    const auto found =
        std::ranges::find_if(all, [](const Offer& offer) { return !offer.cost.must_repay; });
    return found != all.end() ? *found : all.front();
  }

  // Whether a call should run it. If it has yet to repay, the saving goes to its program's account.
  [[nodiscard]] bool pays(const Offer& offer, double seconds_saved) const {
    if (runtime_.max_memory() > 0 && offer.cost.workspace > runtime_.max_memory() / 2) return false;
    return !offer.cost.must_repay || offer.entry->program(runtime_, job_, offer.settings)
                                         .repays_compiling(runtime_, seconds_saved);
  }

  [[noreturn]] void refuse(std::string_view name) const {
    if (name != kAll && !has(name)) {
      std::string known = "auto";
      for (const Variant& variant : table_.variants) known += concat(", ", variant.name);
      reject("variant", " is \"", name, "\"; ", table_.operation, " has ", known);
    }
    std::string refusal =
        concat("it is written for ", runtime_.device().vector_cpu ? "GPUs" : "CPUs");
    offers(name, &refusal);
    fail_for(Status::unsupported, "variant", " ", name == kAll ? "auto" : name, " of ",
             table_.operation, " cannot do this job: ", refusal);
  }

  const Runtime& runtime_;
  const Table<Job, Made>& table_;
  const Job& job_;
  Demands demands_;
  JobTuning tuning_;
};

// `requested` is the caller's variant or kernel. For `auto`, the tuning's goes before the cheapest.
template <class Job, class Made>
Choice<Job, Made> choose(const Runtime& runtime, const Table<Job, Made>& table, const Job& job,
                         const std::string& requested, Use use) {
  const Chooser chooser(runtime, table, job, table.demands(job));
  return requested.empty() || requested == "auto" ? chooser.best(use) : chooser.named(requested);
}

// A kernel that can keep to the windows that are marked for it. They are often few, so none is
// compiled for them that would have to repay it.
template <class Job>
Choice<Job> choose_for_marks(const Runtime& runtime, const Table<Job>& table, const Job& job) {
  Demands demands = table.demands(job);
  demands.follows_marks = true;
  const Chooser chooser(runtime, table, job, demands);
  return chooser.named(chooser.kAll);
}

// The kernels of one pass over the input.
template <class Job>
struct Pass {
  Choice<Job> first;
  // Where the first only marks the windows with gaps, the one that computes them.
  std::optional<Choice<Job>> for_gaps{};

  // The two share so many bytes of marks, as array `id`.
  [[nodiscard]] std::unique_ptr<Launcher> make(const Runtime& runtime, const Job& job, int id,
                                               std::int64_t marks) const {
    if (!for_gaps) return first.make(runtime, job);
    return mended(first.make(runtime, job), for_gaps->make(runtime, job), id, marks);
  }
};

template <class Job>
Pass<Job> choose_pass(const Runtime& runtime, const Table<Job>& table, const Job& job,
                      const std::string& requested, Use use) {
  const Choice<Job> first = choose(runtime, table, job, requested, use);
  const Abilities& takes = first.entry->takes;
  if (takes.gaps == Gaps::taken || !takes.leave_gaps(table.demands(job))) return {first};
  return {first, choose_for_marks(runtime, table, job)};
}

// Both are for a job that one kernel of the table does alone.
template <class Job, class Made>
Forecast forecast_from(const Runtime& runtime, const Table<Job, Made>& table, const Job& job) {
  return choose(runtime, table, job, job.variant, Use::plan).forecast(runtime, job);
}

template <class Job, class Made>
Plan plan_from(const Runtime& runtime, const Table<Job, Made>& table, const Job& job) {
  const Choice<Job, Made> choice = choose(runtime, table, job, job.variant, Use::plan);
  return {runtime, job.layouts, choice.make(runtime, job), choice.names(), table.job_class(job)};
}

}  // namespace clsift::core
