// The textbook baseline. One work-item makes one output: it inserts the values of its window into a
// sorted list. A work-group takes neighbouring outputs of one row.
#include "filter2d/tile.h"

kernel WORK_GROUP(GROUP_SIZE) void sort_windows(JOB_PARAMETERS) {
  START_JOB;
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  for (int x = group_item(); x < tile.x.outputs; x += GROUP_SIZE) {
    Real sorted[MOST_VALUES];
    int count = 0;
    for (int row = 0; row < sliding.y.window; ++row) {
      for (int column = 0; column < sliding.x.window; ++column) {
        const Real sample = sample_at(&tile, row, x + column);
        if (sample != sample) continue;
        int place = count++;
        for (; place > 0 && sorted[place - 1] > sample; --place) sorted[place] = sorted[place - 1];
        sorted[place] = sample;
      }
    }
    const Ranks ranks = ranks_of(statistic, count);
    store_result(&tile, 0, x,
                 has_result(&tile, 0, x, count)
                     ? between_ranks(sorted[ranks.low], sorted[ranks.high], ranks)
                     : NAN);
  }
}
