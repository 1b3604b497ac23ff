// A match of your own, for
//
//     kernel-compare match --shape 4096x6 --output count --kernel match.cl
//
// One work-item takes one query through all the rows.

kernel void match(global const uint* rows, global const uint* queries, global OUTPUT* result,
                  long begin, long end, long row_stride, long row_step, long query_stride,
                  long query_step) {
  const long query = get_global_id(0);

  // A value that is repeated counts once.
  uint distinct[QUERY_VALUES];
  int values = 0;
  for (int i = 0; i < QUERY_VALUES; ++i) {
    distinct[values] = queries[query * query_stride + i * query_step];
    bool is_new = true;
    for (int j = 0; j < values; ++j) is_new &= distinct[j] != distinct[values];
    values += is_new;
  }

  long count = 0;
  long first = -1;
  for (long row = begin; row < end && (WANTS_COUNT || count == 0); ++row) {
    int shared = 0;
    for (int i = 0; i < values; ++i) {
      bool is_in_row = false;
      for (int j = 0; j < ROW_VALUES; ++j)
        is_in_row |= rows[row * row_stride + j * row_step] == distinct[i];
      shared += is_in_row;
    }
    if (shared >= AT_LEAST && count++ == 0) first = row;
  }
  result[query] = WANTS_FIRST ? first : count;
}
