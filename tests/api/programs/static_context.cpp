// A context and a plan in statics must be destroyed cleanly at exit, whether they were constructed
// before the driver started or while it did.
#include <clsift/clsift.hpp>
#include <optional>
#include <vector>

namespace {

std::optional<clsift::Context> filled_later;
std::optional<clsift::FilterPlan> plan;

const clsift::Context& shared_context() {
  static const clsift::Context context(clsift::ContextOptions{.device = "0", .cache_dir = ""});
  return context;
}

}  // namespace

int main() {
  const std::vector<float> signal{1, 9, 2};
  std::vector<float> medians(3);
  filled_later = shared_context();
  plan.emplace(*filled_later, clsift::view(signal).layout(), clsift::FilterOptions{.window = 3});
  clsift::filter(*filled_later, clsift::view(signal), clsift::view(medians), {.window = 3});
  return medians == std::vector<float>{1, 2, 2} ? 0 : 1;
}
