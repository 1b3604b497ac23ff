#include "runtime/builtin/instruction_sets.hpp"

namespace clsift::core::builtin {

bool can_run([[maybe_unused]] const InstructionSet& set) {
#if defined(__aarch64__)
  return set.name == "neon";
#elif defined(__x86_64__)
  // A context may be made before the constructor that would do this.
  __builtin_cpu_init();
  const bool has_sse = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool has_avx2 = has_sse && __builtin_cpu_supports("avx2") &&
                        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2");
  if (set.name != "avx512") return set.name == "avx2" ? has_avx2 : set.name == "sse4.2" && has_sse;
  return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vl");
#else
  return false;
#endif
}

}  // namespace clsift::core::builtin
