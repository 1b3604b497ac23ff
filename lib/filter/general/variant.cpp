#include "filter/general/launchers.hpp"
#include "filter/variants.hpp"

namespace clsift::core {
namespace {

std::unique_ptr<FilterLauncher> make(Runtime& runtime, const SlidingJob& job,
                                     const Settings& settings) {
  if (!runtime.device().vector_cpu) {
    if (auto wavelet = general::make_wavelet(runtime, job, settings)) return wavelet;
  }
  return general::make_cursors(runtime, job, settings);
}

}  // namespace

FilterVariant general_variant() {
  return {{"general",
           {{"tile_windows", {8, 2, 4, 16}},
            {"group_size", {256, 32, 128}},
            {"chunk_log2", {23, 12, 21, 24}}}},
          make};
}

}  // namespace clsift::core
