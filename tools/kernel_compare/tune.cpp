#include "kernel_compare/tune.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "io/output_file.hpp"
#include "kernel_compare/race.hpp"
#include "kernel_compare/report/text.hpp"
#include "kernel_compare/runner.hpp"
#include "kernel_compare/suite.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/values.hpp"
#include "runtime/environment.hpp"
#include "runtime/runtime.hpp"
#include "terminal/progress_bar.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;

// A change must win by this fraction beyond both spreads, so that noise is not written down.
constexpr double kMargin = 0.03;
// Parameters seldom make up for more than this factor.
constexpr double kHopeless = 2;

std::string tuning_path(const Arguments& arguments) {
  if (arguments.has("-o")) return arguments.text("-o");
  const std::string path = core::default_tuning_file();
  if (path.empty()) options::wrong_call("-o is required, because HOME is not set");
  const std::filesystem::path folder = core::path_of(path).parent_path();
  if (!folder.empty()) std::filesystem::create_directories(folder);
  return path;
}

core::Tuning read_tuning(const std::string& path) {
  const std::filesystem::path file = core::path_of(path);
  if (!std::filesystem::is_regular_file(file) || std::filesystem::is_empty(file)) return {};
  try {
    return core::Tuning::parse(io::load_file(path).text());
  } catch (const Error& error) {
    options::wrong_call(
        fmt::format("{} is left as it is, because {}; remove it, or use -o", path, error.what()));
  }
}

// The search for one job.
class Search {
 public:
  Search(Bench& bench, const Job& job, std::shared_ptr<Workload> workload, double seconds)
      : bench_(bench), job_(job), workload_(std::move(workload)), seconds_(seconds) {}

  std::string log;
  bool passed = true;

  void run() {
    const Race automatic = race({{"auto"}});
    if (automatic.ranking().empty()) return;
    const std::string chosen = automatic.results[0].variant;
    job_class_ = automatic.job_class;
    std::vector<Contender> field = {{chosen}};
    for (const Contender& contender : contenders_of(job_.arguments)) {
      // A kernel stands for its variant here, since that is what has parameters.
      const bool is_entered = std::ranges::count(field, contender.name, &Contender::name) > 0;
      if (!is_entered && contender.name != "auto") field.push_back({contender.name});
    }
    Race variants = field.size() == 1 ? automatic : race(field);
    bool changed = false;
    const auto ranked = variants.ranking();
    for (const Result* result : ranked) {
      const double gap = result->whole_job_time().median / ranked[0]->whole_job_time().median;
      if (gap < kHopeless) changed |= tune_parameters(result->variant);
    }
    if (changed && field.size() > 1) variants = race(field);
    if (const Result* winner = clear_winner(variants, chosen)) keep({"variant", winner->variant});
  }

 private:
  [[nodiscard]] bool out_of_time() const { return spent_.seconds() > seconds_; }

  Race race(const std::vector<Contender>& contenders, bool may_stop_early = false) {
    const RaceOptions options = {.repeats = race_options(job_.arguments).repeats,
                                 .out_of_time = [&] { return may_stop_early && out_of_time(); }};
    Race race = run_race(bench_, job_, workload_, contenders, options);
    if (!race.passed()) log += race_text(race);
    passed = passed && race.passed();
    return race;
  }

  // The fastest, if it clearly beats `holder`.
  const Result* clear_winner(const Race& race, const std::string& holder) {
    const Result* held = find_timed(race, holder);
    if (held == nullptr) return nullptr;
    const Result* best = race.ranking()[0];
    if (!clearly_slower(held->whole_job_time(), best->whole_job_time(), kMargin)) return nullptr;
    log += fmt::format("  {}: {:.2f} times as fast\n", best->label(),
                       held->whole_job_time().median / best->whole_job_time().median);
    return best;
  }

  // One parameter at a time, each with the others at their best so far.
  bool tune_parameters(const std::string& name) {
    bool changed = false;
    for (const core::VariantInfo& variant : variants_of(job_.arguments.command)) {
      if (variant.name != name) continue;
      for (const core::Parameter& parameter : variant.parameters) {
        if (out_of_time()) return changed;
        const std::string key = fmt::format("{}.{}", name, parameter.name);
        std::vector<Contender> field = {{name}};
        for (const int value : parameter.candidates) {
          field.push_back({name, {{key, std::to_string(value)}}});
        }
        const Race values = race(field, true);
        if (const Result* winner = clear_winner(values, name)) {
          keep({key, options::split(winner->settings, '=').back()});
          changed = true;
        }
      }
    }
    return changed;
  }

  void keep(const Setting& setting) {
    core::Runtime& runtime = runtime_of(bench_.context());
    const core::TuningEntry entry = {"device " + bench_.device().name,
                                     tuned_operation(job_.arguments.command), job_class_,
                                     setting.key, setting.value};
    core::Tuning tuning = *runtime.user_tuning();
    std::erase_if(tuning.entries, [&](core::TuningEntry old) {
      old.value = entry.value;
      return old == entry;
    });
    tuning.entries.push_back(entry);
    runtime.replace_user_tuning(std::move(tuning));
  }

  Bench& bench_;
  const Job& job_;
  std::shared_ptr<Workload> workload_;
  double seconds_;
  Stopwatch spent_;
  std::string job_class_;
};

}  // namespace

bool tune(const Arguments& arguments) {
  const Stopwatch spent;
  const auto budget = static_cast<double>(
      arguments.has("--seconds") ? options::integer(arguments, "--seconds", 1) : 300);
  const std::string path = tuning_path(arguments);
  const core::Tuning before = read_tuning(path);
  io::OutputFile file(path);
  Bench bench(arguments.text_or("--device", ""));
  if (bench.is_builtin())
    options::wrong_call("the programs of the device builtin are fixed; tune an OpenCL device");
  core::Runtime& runtime = runtime_of(bench.context());
  runtime.replace_user_tuning(before);
  const std::vector<Job> jobs =
      arguments.has("--jobs") ? given_jobs(arguments) : built_in_jobs(arguments, bench.device());

  fmt::print("Tuning {} for {} s.\n", bench.device().name, budget);
  Generator generator;
  terminal::ProgressBar bar("tuning");
  bool passed = true;
  std::size_t done = 0;
  for (; done < jobs.size() && (done == 0 || spent.seconds() < budget); ++done) {
    // An equal share may not even cover the compiling, and then no job would gain.
    constexpr double kUsefulSeconds = 20;
    const double left = budget - spent.seconds();
    const double share =
        std::max(left / static_cast<double>(jobs.size() - done), std::min(left, kUsefulSeconds));
    bar.update(std::min(spent.seconds() / budget, 1.0));
    Search search(bench, jobs[done], load_workload(jobs[done].arguments, generator), share);
    search.run();
    bar.hide();
    fmt::print("{}\n{}", jobs[done].text,
               search.log.empty() ? "  nothing faster found\n" : search.log);
    passed = passed && search.passed;
  }
  if (done < jobs.size()) {
    fmt::print("The time ran out after {} of {} jobs; see --seconds and --op.\n", done,
               jobs.size());
  }
  print_warnings(bench.context());
  file.write(runtime.user_tuning()->text());
  file.commit();
  fmt::print("Wrote {}.\n", path);
  return passed;
}

}  // namespace clsift::compare
