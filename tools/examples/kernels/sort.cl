// A sort of your own, for
//
//     kernel-compare sort --shape 262144x16 --kernel sort.cl
//
// One work-item sorts one short row by insertion, in a private array.

// A NaN differs from itself, and goes last.
bool goes_before(INPUT a, INPUT b) { return a < b || (b != b && a == a); }

kernel void sort(global const INPUT* keys, global OUTPUT* sorted, long rows, long length,
                 long row_stride, long step) {
  const long start = get_global_id(0) * row_stride;
  INPUT row[LENGTH];
  for (int count = 0; count < LENGTH; ++count) {
    const INPUT key = keys[start + count * step];
    int place = count;
    for (; place > 0 && goes_before(key, row[place - 1]); --place) row[place] = row[place - 1];
    row[place] = key;
  }
  for (int place = 0; place < LENGTH; ++place) sorted[start + place * step] = row[place];
}
