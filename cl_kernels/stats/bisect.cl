// stats, variant "bisect": selection by counting, for CPUs.
//
// A work-item works alone on bundles of 16 rows, one in each lane of its vectors. It finds the
// wanted key bit by bit from the top, by counting the keys under a trial value, so no branch
// depends on a single value. It counts on 16 bits of the keys at a time, which doubles the lanes of
// a register and halves the memory that a count reads.
#define ESTIMATES_IN_LANES
#define WORDS_SPACE global
#include "common/lane_rows.h"
#include "stats/questions.h"
#include "stats/trimmed_sum.h"

#define DIGIT_BITS 16
#define MAX_COUNTED 32768  // What 16-bit counters can take at a time.
#define AS_KEYS JOIN(convert_, IN_LANES(KEY))

typedef UNALIGNED(KEY) StoredKeys;
typedef UNALIGNED(short) StoredDigits;

// One bundle's part of the workspace: at each position, one key and one digit of each row.
typedef struct {
  global StoredKeys* keys;
  global StoredDigits* digits;
  long length;  // Padded.
} Bundle;

// Fills the bundle with the values of 16 rows, not yet as keys.
INLINE void gather(Bundle bundle, global const Input* input, Rows rows, long first_row) {
  global StoredReals* values = (global StoredReals*)bundle.keys;
  long starts[LANES];
  find_starts(starts, &rows, first_row);
  load_abreast(values, input, starts, rows.step, rows.length, LANES * rows.strides[0]);
  for (long i = rows.length; i < bundle.length; ++i) values[i] = (Reals)NAN;
}

// Turns the bundle's values, or else its keys' deviations from `centers`, into keys. Returns how
// many in each lane are not NaN.
INLINE Keys make_keys(Bundle bundle, bool of_deviations, Reals centers) {
  Keys counts = (Keys)0;
  for (long i = 0; i < bundle.length; ++i) {
    const Keys held = bundle.keys[i];
    const Keys keys = of_deviations ? deviation_keys(values_of(held), centers)
                                    : keys_of(JOIN(as_, IN_LANES(REAL))(held));
    bundle.keys[i] = keys;
    counts += one_per_number(keys);
  }
  return counts;
}

// Digits have their top bit flipped, since vector units compare signed integers fastest.
INLINE short16 signed_digits(ushort16 digits) { return as_short16(digits ^ (ushort16)0x8000); }

// Keys before `base` get the lowest digit, and those beyond the highest get that: the order stays.
INLINE void make_digits(Bundle bundle, Keys base, int shift) {
  for (long i = 0; i < bundle.length; ++i) {
    const Keys digits = min((max(bundle.keys[i], base) - base) >> shift, (Keys)USHRT_MAX);
    bundle.digits[i] = signed_digits(convert_ushort16(digits));
  }
}

INLINE uint16 count_below(Bundle bundle, ushort16 trial) {
  const short16 bound = signed_digits(trial);
  uint16 total = (uint16)0;
  for (long begin = 0; begin < bundle.length; begin += MAX_COUNTED) {
    const long end = min(begin + MAX_COUNTED, bundle.length);
    ushort16 counts = (ushort16)0;
    for (long i = begin; i < end; i += UNROLL) {
      counts -= as_ushort16(((bundle.digits[i] < bound) + (bundle.digits[i + 1] < bound)) +
                            ((bundle.digits[i + 2] < bound) + (bundle.digits[i + 3] < bound)));
    }
    total += convert_uint16(counts);
  }
  return total;
}

// The key of each lane's rank.
INLINE Keys select_keys(Bundle bundle, uint16 ranks) {
  Keys base = (Keys)0;
  uint16 below_base = (uint16)0;
  // Once exactly `ranks` keys lie below the base, the wanted ones are simply the next.
  for (int shift = REAL_BITS - DIGIT_BITS; shift >= 0 && any_bit(below_base ^ ranks);
       shift -= DIGIT_BITS) {
    make_digits(bundle, base, shift);
    ushort16 digits = (ushort16)0;
    for (ushort bit = 0x8000; bit > 0 && any_bit(below_base ^ ranks); bit /= 2) {
      const uint16 below = count_below(bundle, digits | bit);
      digits |= as_ushort16(convert_short16(below <= ranks)) & bit;
      below_base = below <= ranks ? below : below_base;
    }
    base += AS_KEYS(digits) << shift;
  }
  Keys gaps = (Keys)LAST_KEY;  // Keys under the base wrap round, and so are never the nearest.
  for (long i = 0; i < bundle.length; ++i) gaps = min(gaps, bundle.keys[i] - base);
  return base + gaps;
}

// The keys of `ranks`, each the rank of its key in `lows` or the one after.
INLINE Keys following_keys(Bundle bundle, Keys lows, uint16 ranks) {
  const Keys bounds = lows + 1;
  Keys up_to_low = (Keys)0;
  Keys gaps = (Keys)LAST_KEY;
  for (long i = 0; i < bundle.length; ++i) {
    const Keys keys = bundle.keys[i];
    up_to_low += keys <= lows ? (Keys)1 : (Keys)0;
    gaps = min(gaps, keys - bounds);
  }
  return AS_KEYS(ranks) < up_to_low ? lows : bounds + gaps;
}

// A quantile or a trimmed mean of each lane's keys, of which `counts` are not NaN.
INLINE Reals summarize(Bundle bundle, Keys counts, Statistic statistic, long length) {
  const Ranks complete = row_ranks(statistic, length, length);
  const LANES_OF(KEY) count = {counts};
  Ranks ranks[LANES];
  LANES_OF(uint) low_ranks, high_ranks;
  for (int lane = 0; lane < LANES; ++lane) {
    ranks[lane] = complete;
    if (count.lane[lane] != (Key)length)
      ranks[lane] = row_ranks(statistic, count.lane[lane], length);
    low_ranks.lane[lane] = (uint)ranks[lane].low;
    high_ranks.lane[lane] = (uint)ranks[lane].high;
  }

  LANES_OF(KEY) lows, highs;
  LANES_OF(REAL) results;
  lows.all = highs.all = select_keys(bundle, low_ranks.all);
  if (is_mean(statistic)) {
    highs.all = select_keys(bundle, high_ranks.all);
    KeptLanes kept = nothing_kept();
    for (long i = 0; i < bundle.length; ++i) keep(&kept, bundle.keys[i], lows.all, highs.all);
    for (int lane = 0; lane < LANES; ++lane) {
      const KeyPair cuts = (KeyPair)(lows.lane[lane], highs.lane[lane]);
      results.lane[lane] = trimmed_mean_of(ranks[lane], cuts, kept_in_lane(&kept, lane));
    }
    return results.all;
  }
  if (any_bit(low_ranks.all ^ high_ranks.all)) {
    highs.all = following_keys(bundle, lows.all, high_ranks.all);
  }
  for (int lane = 0; lane < LANES; ++lane) {
    results.lane[lane] = row_quantile(ranks[lane], (KeyPair)(lows.lane[lane], highs.lane[lane]));
  }
  return results.all;
}

kernel void bisect_rows(BUFFER(const Input, input), Rows rows, BUFFER(Real, output), Rows results,
                        OutputPlanes planes, Statistic statistic, BUFFER(uchar, workspace),
                        long item_bytes, long item_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  APPLY_OFFSET(workspace);
  const long item = get_global_id(0);
  Bundle bundle;
  bundle.length = (rows.length + UNROLL - 1) / UNROLL * UNROLL;
  bundle.keys = (global StoredKeys*)(workspace + item * item_bytes);
  bundle.digits = (global StoredDigits*)(bundle.keys + bundle.length);

  const long end = min((item + 1) * item_rows, rows.count);
  for (long first_row = item * item_rows; first_row < end; first_row += LANES) {
    gather(bundle, input, rows, first_row);
    const int own_rows = min(end - first_row, (long)LANES);
    Order order = {statistic};
    open_question(&order);
    Keys counts = (Keys)0;
    Reals answer;
    do {
      if (needs_keys(&order))
        counts = make_keys(bundle, order.open.of_deviations, order.open.center);
      answer = summarize(bundle, counts, order.open.statistic, rows.length);
    } while (take_answer(&order, answer, output, results, &planes, first_row, own_rows) ||
             next_quantile(&order, &planes));
  }
}
