// The sample that an output belongs to.
#ifndef FILTER_GENERAL_OWN_SAMPLE_H
#define FILTER_GENERAL_OWN_SAMPLE_H

#include "filter/left_out.h"
#include "filter/signal.h"

typedef struct {
  Real value;
  bool is_in_window;
} OwnSample;

INLINE OwnSample own_sample(global const Input* row, long step, Sliding sliding,
                            const Queries* queries, global const long* ranges, long output) {
  long position = output - sliding.lead + sliding.before;
  bool is_in_window = true;
  if (queries->has_ranges) {
    global const long* const range = ranges + output * queries->range_stride;
    if (queries->has_places)
      position = KEPT_BEFORE(((global const RangeEntry*)range)->place) - queries->origin;
    is_in_window = range[0] <= position + queries->origin &&
                   position + queries->origin < range[queries->range_step];
  }
  const OwnSample own = {row[position * step], is_in_window};
  return own;
}

#endif
