// The textbook baseline. One work-item makes one output: it inserts the values of its window into a
// sorted list. A work-group takes neighbouring outputs of one row.
#include "filter2d/tile.h"

kernel WORK_GROUP(GROUP_SIZE) void sort_windows(JOB_PARAMETERS) {
  START_JOB;
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  for (int x = group_item(); x < tile.x.outputs; x += GROUP_SIZE) {
    Real sorted[MOST_VALUES];
    int count = 0;
    for (int i = 0; i < tile.bar_count; ++i) {
      const Bar bar = tile.bars[i];
      const Tile slice = slice_of_samples(&tile, bar.z);
      for (int row = bar.top; row < bar.bottom; ++row) {
        const Real sample = sample_at(&slice, row, x + bar.x);
        if (sample != sample) continue;
        int place = count++;
        for (; place > 0 && sorted[place - 1] > sample; --place) sorted[place] = sorted[place - 1];
        sorted[place] = sample;
      }
    }
    const Ranks ranks = ranks_of(statistic, count);
    const Tile slice = slice_of_outputs(&tile, 0);
    store_result(&slice, 0, x,
                 has_result(&tile, 0, 0, x, count)
                     ? between_ranks(sorted[ranks.low], sorted[ranks.high], ranks)
                     : NAN);
  }
}
