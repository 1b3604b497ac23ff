#include "runtime/device/discovery.hpp"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <tuple>

#include "runtime/builtin/engine.hpp"
#include "runtime/device/process.hpp"
#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/opencl/clhpp.hpp"

namespace clsift::core {
namespace {

constexpr const char* kInstallADriver =
    "Install a driver: the package pocl-opencl-icd (Debian, Ubuntu) or pocl (elsewhere) runs on "
    "any CPU; for a GPU, install its maker's OpenCL driver";

struct Survey {
  std::vector<Device> devices;
  std::string cure;  // For a driver that offers none.
};

Survey survey_platforms() {
  require_own_process();
  // Drivers start up during their first query, and not all do that safely from two threads.
  static std::mutex first_query;
  const std::lock_guard lock(first_query);
  const auto handlers = keep_signal_handlers();
  // Khronos' loader cuts these lists at their first colon, in the process's own environment. A
  // child process, or a second loader such as PyOpenCL's, would then miss the other entries.
  const auto drivers = keep_variable("OCL_ICD_FILENAMES"), layers = keep_variable("OPENCL_LAYERS");
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    platforms.clear();  // The loader reports "no driver" as an error.
  }
  Survey survey;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> found;
    std::string name;
    try {
      name = platform.getInfo<CL_PLATFORM_NAME>();
      platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    } catch (const cl::Error&) {
      found.clear();  // A driver without its hardware must not hide the others.
    }
    if (found.empty() && survey.cure.empty()) survey.cure = quirks_of(name, "").cure_for_no_device;
    for (const cl::Device& device : found) survey.devices.push_back(describe_device(device()));
  }
  return survey;
}

// For a survey with no device that can be used.
[[noreturn]] void fail_for_lack(const Survey& survey) {
  const std::string cure = survey.cure.empty() ? kInstallADriver : survey.cure;
  if (survey.devices.empty()) fail(Status::no_device, "no OpenCL device was found. ", cure);
  const Device& first = survey.devices.front();
  fail(Status::no_device, "no OpenCL device can be used: ", first.name, " cannot, because ",
       first.problem, ". ", cure);
}

Survey survey_all() {
  Survey survey = survey_platforms();
  if (const std::optional<Device> own = builtin::describe()) survey.devices.push_back(*own);
  if (survey.devices.empty()) fail_for_lack(survey);
  return survey;
}

// Among usable devices a GPU beats a CPU, a card with its own memory beats one without, and then
// the most raw power wins.
auto merit(const Device& device) {
  const bool gpu = device.kind == CLSIFT_DEVICE_GPU;
  return std::tuple(device.problem.empty(), device.has_compiler, gpu, gpu && device.has_own_memory,
                    device.vector_cpu, device.compute_units * device.clock_mhz);
}

bool is_selected(const Device& device, std::size_t index, const std::string& selector) {
  if (selector.empty()) return true;
  if (selector == "cpu" || selector == "gpu") return selector == kind_name(device.kind);
  if (selector == concat(index)) return true;
  // A short number is never part of a name: "1" must not pick an H100, while "4090" may.
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return false;
  }
  return lower_case(device.name + " " + device.platform).find(selector) != std::string::npos;
}

}  // namespace

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<Device> list_devices() { return survey_all().devices; }

void fail_for_lack_of_opencl() { fail_for_lack(survey_platforms()); }

Device choose_device(const std::string& selector) {
  const std::string wanted = selector.empty() ? environment("CLSIFT_DEVICE") : selector;
  const Survey survey = survey_all();
  const auto& [devices, cure] = survey;
  const Device* best = nullptr;
  std::string present;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const Device& device = devices[index];
    present +=
        concat(index > 0 ? "; " : "", index, ": ", device.name, " (", kind_name(device.kind), ")");
    if (!is_selected(device, index, lower_case(wanted))) continue;
    if (best == nullptr || merit(device) > merit(*best)) best = &device;
  }
  if (best == nullptr) {
    reject(std::string_view(selector.empty() ? "CLSIFT_DEVICE" : "device"), " is \"", wanted,
           "\", which matches no device. There are: ", present, cure.empty() ? "" : ". ", cure);
  }
  if (wanted.empty() && !best->problem.empty()) fail_for_lack(survey);
  return *best;
}

std::optional<Device> best_opencl_device(const std::string& selector, bool needs_float64) {
  const std::vector<Device> devices = survey_platforms().devices;
  std::optional<Device> best;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const Device& device = devices[index];
    const bool is_able = device.problem.empty() && (device.has_float64 || !needs_float64);
    if (is_able && is_selected(device, index, selector) && (!best || merit(device) > merit(*best)))
      best = device;
  }
  return best;
}

Device device_of(cl_command_queue queue) {
  require_own_process();
  return describe_device(cl::CommandQueue(queue, true).getInfo<CL_QUEUE_DEVICE>()());
}

}  // namespace clsift::core
