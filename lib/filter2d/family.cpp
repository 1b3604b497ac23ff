#include "filter2d/family.hpp"

#include <cmath>
#include <mutex>

#include "network/statements.hpp"
#include "runtime/per_process.hpp"
#include "runtime/recent.hpp"

namespace clsift::core::filter2d {
namespace {

using network::Effort, network::RectangleSelection, network::Size;

constexpr int kMostWindows = 16;
// More take over five seconds to compile.
constexpr int kMostCpuOperations = 4000;
// Of 255, less those for addresses.
constexpr int kGpuRegisterBytes = 4 * 240;
// On a CPU, each doubling of the width shuffles every sample and every result once more.
constexpr double kShufflingCost = 8;
constexpr std::size_t kMostKnownEfforts = 8192;

// Building a network takes milliseconds, which a small call cannot spend each time.
Effort effort_of(const RectangleSelection& selection) {
  struct Known {
    std::mutex mutex{};
    Recent<RectangleSelection, Effort> efforts{kMostKnownEfforts};
  };
  static PerProcess<Known> shared;
  Known& known = shared.get([] { return Known{}; });
  const std::lock_guard lock(known.mutex);
  return known.efforts.find_or_make(selection, [&] {
    const network::RectangleNetwork built = rectangle_network(selection);
    return built.graph.effort(built.results);
  });
}

Family priced(const Device& device, const Job& job, const RectangleSelection& selection) {
  const Effort effort = effort_of(selection);
  const double each =
      static_cast<double>(effort.operations + selection.samples().area()) / selection.family.area();
  if (device.vector_cpu) {
    if (effort.operations > kMostCpuOperations) return {selection, INFINITY};
    return {selection, each + kShufflingCost * log2_of(selection.family.width)};
  }
  // Values that find no register cost more, the more they are.
  const double crowding =
      static_cast<double>(effort.most_alive * bytes_of(job.output().dtype)) / kGpuRegisterBytes;
  return {selection, each * std::pow(std::max(crowding, 1.0), 2)};
}

}  // namespace

Family choose_family(const Device& device, const Job& job, Size given) {
  const KeptRanks ranks = job.ranks();
  const RectangleSelection least{{static_cast<int>(job.y.window), static_cast<int>(job.x.window)},
                                 static_cast<int>(ranks.first),
                                 static_cast<int>(ranks.count),
                                 {std::max(given.height, 1), std::max(given.width, 1)}};
  Family best = priced(device, job, least);
  for (Size tried{0, 0}; tried != best.selection.family;) {
    RectangleSelection last = best.selection;
    tried = last.family;
    if (tried.area() >= kMostWindows) break;
    for (int Size::*side : {&Size::height, &Size::width}) {
      if (given.*side != 0) continue;
      last.family = tried;
      last.family.*side *= 2;
      if (const Family grown = priced(device, job, last); grown.cost < best.cost) best = grown;
    }
  }
  return best;
}

Program network_program(const Runtime& runtime, const std::string& file, const Job& job,
                        const Family& family, const Defines& defines) {
  const RectangleSelection selection = family.selection;
  return {runtime, file,
          Defines(defines)
              .set("WINDOW_HEIGHT", job.y.window)
              .set("WINDOW_WIDTH", job.x.window)
              .set("FIRST_RANK", selection.first_rank)
              .set("KEPT", selection.kept)
              .set("FAMILY_HEIGHT", selection.family.height)
              .set("FAMILY_WIDTH", selection.family.width),
          [selection] {
            const network::RectangleNetwork built = rectangle_network(selection);
            return statements_of(built.graph, {{"SAMPLE", built.samples, true}},
                                 {"ranks", built.results});
          }};
}

}  // namespace clsift::core::filter2d
