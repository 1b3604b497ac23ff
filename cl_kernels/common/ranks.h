// From a statistic and a count of values to the ranks that its result depends on. The host includes
// this file too. Only integers are used, so a device without float64 finds the same ranks.
#ifndef COMMON_RANKS_H
#define COMMON_RANKS_H

// A share of a count, rounded as the product of two doubles is.
typedef struct {
  cl_ulong whole;
  cl_ulong fraction;  // In units of 2^-64; 0 only if the product is a whole number.
} Share;

// `proportion` holds the bits of a double from +0 to 1; `count` is at most 2^53.
INLINE Share share_of(cl_ulong proportion, cl_ulong count) {
  Share share = {0, 0};
  if (proportion == 0 || count == 0) return share;

  const int count_shift = (int)clz(count);
  const cl_ulong mantissa = ((proportion << 11) | ((cl_ulong)1 << 63)) >> 1;
  const cl_ulong scaled_count = count << count_shift;
  cl_ulong product = mul_hi(mantissa, scaled_count) | (mantissa * scaled_count != 0);

  // The product has 62 or 63 bits. Keep 53, with ties to even.
  const cl_ulong unit = (product >> 62) != 0 ? 1 << 10 : 1 << 9;
  product = (product + unit / 2 - ((product & unit) == 0)) & ~(unit - 1);

  const int fraction_bits = 1021 - (int)(proportion >> 52) + count_shift;
  if (fraction_bits < 64) {
    share.whole = product >> fraction_bits;
    share.fraction = product << (64 - fraction_bits);
  } else {
    share.fraction = (product >> min(fraction_bits - 64, 63)) | 1;
  }
  return share;
}

// One more value raises each rank by 0 or 1, even where the result is NaN, which the sliding
// kernels rely on. With no value, all are 0.
typedef struct {
  cl_ulong count;
  cl_ulong low;
  cl_ulong high;
  cl_ulong fraction;  // The weight of the higher rank in a quantile, in units of 2^-64.
} Ranks;

// Moves a quantile that lies between two ranks.
INLINE Share by_method(Share share, cl_int method) {
  const cl_ulong halfway = (cl_ulong)1 << 63;
  if (method == METHOD_LINEAR || share.fraction == 0) return share;
  const cl_int is_nearer_above = share.fraction > halfway - (share.whole & 1);
  share.whole += method == METHOD_HIGHER || (method == METHOD_NEAREST && is_nearer_above);
  share.fraction = halfway * (method == METHOD_MIDPOINT);
  return share;
}

// Whether the method puts a quantile q at the rank q * (n + 1 - a - b) + a - 1, where NumPy's own
// five start from q * (n - 1).
INLINE bool has_plotting_position(cl_int method) { return method >= METHOD_HAZEN; }

enum { POSITION_PARTS = 24 };  // In which a and b are whole.

INLINE cl_uint lower_parts(cl_int method) {
  return 12 * (method == METHOD_HAZEN) + 8 * (method == METHOD_MEDIAN_UNBIASED) +
         9 * (method == METHOD_NORMAL_UNBIASED);
}

// n + 1 - a - b, in parts.
INLINE cl_ulong plotted_parts(cl_int method, cl_ulong count) {
  const cl_uint whole_ranks = method != METHOD_INTERPOLATED_INVERTED_CDF;
  return POSITION_PARTS * (count + whole_ranks) - 2 * (cl_ulong)lower_parts(method);
}

// From a share of those parts to its rank, within 0 to `last`.
INLINE Share plotted(Share share, cl_int method, cl_ulong last) {
  const cl_ulong parts = share.whole + lower_parts(method), above = parts / POSITION_PARTS;
  // Divided apart, since joining the two would be a funnel shift, which Oclgrind lacks.
  const cl_ulong of_parts = ((parts - above * POSITION_PARTS) << 59) / POSITION_PARTS;
  const cl_ulong fraction = (of_parts << 5) + share.fraction / POSITION_PARTS;
  const cl_ulong is_inside = above - 1 < last;
  const Share rank = {min(above - (above != 0), last), fraction * is_inside};
  return rank;
}

INLINE bool is_mean(Statistic statistic) {
  return statistic.kind == TRIMMED_MEAN || statistic.kind == RANK_MEAN;
}

// For a quantile or a trimmed mean.
INLINE Ranks ranks_by_proportion(Statistic statistic, cl_ulong count) {
  const cl_ulong last = count - (count != 0);
  const cl_int trims = statistic.kind == TRIMMED_MEAN, method = statistic.method;
  Share share =
      share_of(statistic.proportion,
               has_plotting_position(method) ? plotted_parts(method, count) : last + trims);
  if (has_plotting_position(method)) {
    share = plotted(share, method, last);
  } else {
    share = by_method(share, method);
  }
  const Ranks ranks = {count, share.whole,
                       trims ? last - share.whole : share.whole + (share.fraction != 0),
                       trims ? 0 : share.fraction};
  return ranks;
}

// For these, or a mean of ranks.
INLINE Ranks ranks_of(Statistic statistic, cl_ulong count) {
  if (statistic.kind != RANK_MEAN) return ranks_by_proportion(statistic, count);
  const cl_ulong kept = min(count, (cl_ulong)statistic.kept_ranks);
  const cl_ulong low = min(count - kept, (cl_ulong)statistic.first_rank);
  const Ranks ranks = {count, low, low + kept - (kept != 0), 0};
  return ranks;
}

#endif
