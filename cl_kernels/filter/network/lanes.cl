// The network on a CPU, compiled for one window and statistic. lane_kernel.h says what a work-item
// does.
#include "filter/network/lane_types.h"
#include "filter/network/tree.h"

INLINE int windows_in_a_family(const Bundling* bundling) { return FAMILY; }

INLINE void solve_in_lanes(Samples samples, Results results, const Bundling* bundling) {
  solve_family(samples, results, 0);
}

#include "filter/network/lane_kernel.h"
