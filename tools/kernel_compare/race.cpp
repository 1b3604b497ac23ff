#include "kernel_compare/race.hpp"

#include <algorithm>
#include <list>

#include "io/dtype.hpp"
#include "kernel_compare/entrant.hpp"
#include "kernel_compare/report/cells.hpp"
#include "options/values.hpp"

namespace clsift::compare {
namespace {

Skipped skipped_for(const Contender& contender, const Error& error) {
  const Result named = {.variant = contender.name, .settings = contender.settings_text()};
  const bool cannot =
      error.status() == Status::unsupported || error.status() == Status::out_of_memory;
  return {named.label(), error.what(), !cannot, contender.is_file};
}

class Field {
 public:
  explicit Field(Race& race) : race_(race) {}

  std::list<Entrant> entrants;

  // An entrant whose step throws drops out, and the others go on.
  void each(const std::function<void(Entrant&)>& step) {
    entrants.remove_if([&](Entrant& entrant) {
      try {
        step(entrant);
        return false;
      } catch (const Error& error) {
        race_.skipped.push_back(skipped_for(entrant.contender(), error));
        return true;
      }
    });
  }

  void each_correct(const std::function<void(Entrant&)>& step) {
    each([&](Entrant& entrant) {
      if (entrant.result.correct) step(entrant);
    });
  }

 private:
  Race& race_;
};

// Empty if `auto` fails, or would have to compile a variant that is not in the race.
std::string chosen_variant(Bench& bench, const Workload& workload, bool may_compile) {
  std::string variant;
  bench.allow_compiling(may_compile);
  try {
    variant = workload.launcher(bench, "auto").variant;
  } catch (const Error&) {
    variant.clear();
  }
  bench.allow_compiling(true);
  return variant;
}

// The entrants take turns, so that a change in the clock speed or the load hits all alike.
void time_in_turns(Field& field, int repeats) {
  constexpr int kFewest = 5;
  constexpr int kMost = 15;
  constexpr double kSecondsEach = 0.25;
  double spent = 0;
  for (int round = 0; round < (repeats > 0 ? repeats : kMost); ++round) {
    const double budget = kSecondsEach * static_cast<double>(field.entrants.size());
    if (repeats == 0 && round >= kFewest && spent > budget) break;
    field.each_correct([&](Entrant& entrant) { spent += entrant.time_once(); });
  }
}

void check(Field& field, const Race& race, const Workload& workload) {
  field.each([&](Entrant& entrant) {
    if (entrant.result.is_users) return;
    const bool may_slice = !entrant.result.chosen;
    if (may_slice && (entrant.result.variant == race.textbook || workload.is_quadratic))
      entrant.probe();
    entrant.check(may_slice);
  });
  // A user's kernel meets these first, where a stray write does no harm.
  const bool has_users =
      std::ranges::any_of(field.entrants, [](auto& entrant) { return entrant.result.is_users; });
  for_each_hard_batch(workload, has_users, [&](const HardBatch& batch) {
    field.each([&](Entrant& entrant) {
      if (entrant.wants_hard_inputs()) entrant.check_hard(batch);
    });
    return std::ranges::any_of(field.entrants, &Entrant::wants_hard_inputs);
  });
  field.each_correct([&](Entrant& entrant) {
    if (entrant.result.is_users) entrant.check(false);
  });
}

void measure(Field& field, Race& race, const Workload& workload, const RaceOptions& options,
             bool has_transfers) {
  check(field, race, workload);
  time_in_turns(field, options.repeats);
  if (options.from_host) {
    field.each_correct([&](Entrant& entrant) {
      entrant.call_from_host();
      if (has_transfers && !race.transfer_seconds && entrant.result.slice == 1) {
        race.transfer_seconds = entrant.transfer_seconds();
      }
    });
  }
  for (Entrant& entrant : field.entrants) {
    entrant.finish();
    race.results.push_back(entrant.result);
  }
}

}  // namespace

RaceOptions race_options(const options::Arguments& arguments) {
  const auto repeats =
      arguments.has("--repeats") ? options::integer(arguments, "--repeats", 1, 100000) : 0;
  return {.repeats = static_cast<int>(repeats),
          .from_host = !arguments.has("--no-host"),
          .compile_only = arguments.has("--compile-only")};
}

Race empty_race(const Job& job, const std::string& device) {
  return {.device = device,
          .op = job.arguments.command,
          .job = job.text,
          .sweep = job.sweep,
          .point = job.point,
          .line = job.line};
}

Race run_race(Bench& bench, const Job& job, const std::shared_ptr<Workload>& workload,
              const std::vector<Contender>& contenders, const RaceOptions& options) {
  Race race = empty_race(job, bench.device().name);
  const auto variants = variants_of(race.op);
  race.dtype = io::dtype_name(workload->inputs[0].layout.dtype());
  race.unit = workload->unit;
  race.textbook = variants.empty() ? "" : variants[0].name;
  race.fits_cache = workload->bytes() <= static_cast<double>(bench.cache_bytes());

  Field field(race);
  for (const Contender& contender : contenders) {
    if (!field.entrants.empty() && options.out_of_time()) break;
    try {
      const Entrant& entrant = field.entrants.emplace_back(bench, workload, race.op, contender);
      if (!contender.is_file) race.job_class = entrant.job_class();
    } catch (const Error& error) {
      if (error.status() == Status::invalid_argument) throw;
      race.skipped.push_back(skipped_for(contender, error));
    }
  }
  if (options.compile_only) {
    for_each_hard_batch(*workload, false, [&](const HardBatch& batch) {
      field.each([&](Entrant& entrant) { entrant.compile_hard(batch); });
      return false;
    });
    field.each([&](Entrant& entrant) {
      if (options.from_host) entrant.compile_host_call();
      race.skipped.push_back(
          {entrant.result.label(),
           "only compiled, in " + duration_text(entrant.result.compile_seconds)});
    });
    return race;
  }
  if (field.entrants.empty()) return race;

  const bool all_race = std::all_of(variants.begin(), variants.end(), [&](const auto& variant) {
    return std::any_of(contenders.begin(), contenders.end(), [&](const Contender& contender) {
      return contender.name == variant.name && contender.settings.empty();
    });
  });
  const std::string chosen = chosen_variant(bench, *workload, all_race);
  for (Entrant& entrant : field.entrants) {
    entrant.result.chosen = entrant.result.variant == chosen && entrant.result.settings.empty();
  }
  race.copy_bytes_per_second = bench.copy_bytes_per_second();
  measure(field, race, *workload, options, !bench.is_builtin());
  return race;
}

}  // namespace clsift::compare
