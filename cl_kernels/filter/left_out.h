// What the device gets in place of ranges that leave samples out: an entry for each sample. The
// samples that are kept are numbered without gaps. The host includes this file too.
#ifndef FILTER_LEFT_OUT_H
#define FILTER_LEFT_OUT_H

typedef struct {
  // A range of those numbers. A sample that is left out repeats the one before, so none falls.
  cl_long begin;
  cl_long end;
  cl_long place;  // The sample's number or, if it is left out, ~ that of the next.
} RangeEntry;

#define KEPT_BEFORE(place) ((place) < 0 ? ~(place) : (place))

#endif
