#include "runtime/dispatch.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/builtin/engine.hpp"
#include "runtime/cuda/engine.hpp"
#include "runtime/device/discovery.hpp"
#include "runtime/device/process.hpp"
#include "runtime/environment.hpp"

namespace clsift::core {
namespace {

// Weighing a smaller call would take a good part of its time.
constexpr std::int64_t kTinyBytes = 64 << 10;
// Waking other threads pays only for a longer call.
constexpr double kSecondsAlone = 100e-6;
// To start a driver, and to compile a first program.
constexpr double kSecondsToStart = 3;
// What any call costs on an OpenCL device, and the rate of its copies, both ways together.
constexpr double kSecondsOfACall = 100e-6;
constexpr double kCopiedBytesASecond = 16e9;

double seconds_to_copy(const Errand& errand) {
  return static_cast<double>(errand.bytes) / kCopiedBytesASecond;
}

[[noreturn]] void refuse_opencl_objects(std::string_view device) {
  fail(Status::unsupported, "the device ", device,
       " takes only calls on host memory; plans, buffers and your own kernels need an OpenCL "
       "device");
}

Device named_device(const ContextSettings& settings) {
  if (settings.queue != nullptr) return device_of(settings.queue);
  const std::optional<int> ordinal = cuda::ordinal_in(settings.device);
  return ordinal ? cuda::describe(*ordinal) : choose_device(settings.device);
}

// Nothing if the device cannot do it.
std::optional<Forecast> forecast_on(const Runtime& runtime, const Errand& errand) {
  try {
    return errand.forecast(runtime);
  } catch (const Error& error) {
    if (error.status() != Status::unsupported) throw;
    return std::nullopt;
  }
}

}  // namespace

Dispatch::Dispatch(const clsift_context_options& options)
    : settings_(options),
      wanted_(
          lower_case(settings_.device.empty() ? environment("CLSIFT_DEVICE") : settings_.device)) {
  const bool is_open = wanted_.empty() || wanted_ == "cpu";
  if (settings_.queue == nullptr && (is_open || wanted_ == builtin::kName))
    builtin_device_ = builtin::describe(settings_.threads);
  chooses_ = is_open && builtin_device_;
  has_looked_ = !chooses_;
  if (!builtin_device_) {
    const Device device = named_device(settings_);
    if (device.id != nullptr) {
      opencl_ = std::make_unique<Runtime>(device, settings_);
      return;
    }
    builtin_device_ = builtin::describe(settings_.threads);
  }
  builtin();  // It warns of a damaged tuning file.
}

Dispatch::~Dispatch() {
  if (!has_parents_driver()) return;
  // The child would wait for ever for the driver to let go.
  std::ignore = opencl_.release();
  std::ignore = with_float64_.release();
}

Dispatch::Builtin& Dispatch::builtin() {
  return builtin_.get([&] {
    const Runtime team(builtin_device_.value(), settings_);
    return Builtin{team, team.alone()};
  });
}

Runtime* Dispatch::opencl() {
  if (!has_looked_ || opencl_) require_own_process();
  if (has_looked_) return opencl_.get();
  const std::lock_guard lock(opening_);
  if (!has_looked_) {
    if (const std::optional<Device> best = best_opencl_device(wanted_))
      opencl_ = std::make_unique<Runtime>(*best, settings_);
    has_looked_ = true;
  }
  return opencl_.get();
}

Runtime& Dispatch::main() {
  Runtime* const found = builtin_device_ && has_parents_driver() ? nullptr : opencl();
  return found != nullptr ? *found : builtin().team;
}

const Runtime& Dispatch::for_plans() {
  return allows_cuda_plans_ ? required_opencl() : for_opencl();
}

const Runtime& Dispatch::for_opencl() {
  const Runtime& runtime = required_opencl();
  if (runtime.device().cuda_ordinal) refuse_opencl_objects(settings_.device);
  return runtime;
}

const Runtime& Dispatch::required_opencl() {
  if (const Runtime* found = opencl()) return *found;
  if (chooses_) fail_for_lack_of_opencl();
  refuse_opencl_objects(builtin::kName);
}

void Dispatch::run(const Errand& errand) {
  if (!builtin_device_) return run_on_opencl(errand);
  try {
    return errand.run(soonest(errand));
  } catch (const Error& error) {
    const bool lacks_variant =
        error.status() == Status::unsupported && error.argument() == "variant";
    if (!lacks_variant || has_parents_driver() || opencl() == nullptr) throw;
  }
  run_on_opencl(errand);
}

const Runtime& Dispatch::soonest(const Errand& errand) {
  const auto& [team, alone] = builtin();
  if (errand.bytes <= kTinyBytes || errand.forecast(alone).seconds <= kSecondsAlone) return alone;
  if (!chooses_ || process_id() != process_ || has_parents_driver()) return team;
  const Runtime* faster = faster_opencl(errand, errand.forecast(team).seconds);
  return faster != nullptr ? *faster : team;
}

const Runtime* Dispatch::faster_opencl(const Errand& errand, double seconds) {
  if (!has_looked_) {
    const double at_best = std::max(seconds - kSecondsOfACall - seconds_to_copy(errand), 0.0);
    const double before = seconds_forgone_;
    seconds_forgone_ = before + at_best;
    // Only the call that passes the mark waits for the driver.
    if (before >= kSecondsToStart || before + at_best < kSecondsToStart) return nullptr;
  }
  const Runtime* other = nullptr;
  try {
    other = opencl();
  } catch (const Error& error) {
    settings_.warnings->add(concat("OpenCL is not used, because ", error.what()));
  }
  if (other == nullptr) return nullptr;
  const Device& device = other->device();
  // A CPU's driver would not keep to a limit on the threads.
  if (device.kind == CLSIFT_DEVICE_CPU && device.compute_units > settings_.threads) return nullptr;
  const std::optional<Forecast> forecast = forecast_on(*other, errand);
  if (!forecast) return nullptr;
  const double saved = seconds - forecast->seconds - kSecondsOfACall -
                       (device.shares_memory ? 0 : seconds_to_copy(errand));
  if (saved <= 0) return nullptr;
  const double share = saved / static_cast<double>(forecast->programs.size());
  const auto unpaid = std::ranges::count_if(forecast->programs, [&](const Program& program) {
    return !program.repays_compiling(*other, share);
  });
  return unpaid == 0 ? other : nullptr;
}

// Where nobody named a device, a call that needs float64 goes on to one that has it.
void Dispatch::run_on_opencl(const Errand& errand) {
  try {
    return errand.run(required_opencl());
  } catch (const Error& error) {
    if (error.reason() != Reason::needs_float64 || !wanted_.empty() || settings_.queue != nullptr)
      throw;
    const std::lock_guard lock(opening_);
    if (!with_float64_) {
      const std::optional<Device> able = best_opencl_device("", true);
      if (!able) throw;
      with_float64_ = std::make_unique<Runtime>(*able, settings_);
    }
  }
  errand.run(*with_float64_);
}

}  // namespace clsift::core
