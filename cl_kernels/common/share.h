// A share of a count, such as a quantile's rank, rounded as the product of two doubles is. Only
// integers are used, so a device without float64 finds the same ranks as the host.
#ifndef COMMON_SHARE_H
#define COMMON_SHARE_H

typedef struct {
  ulong whole;
  ulong fraction;  // In units of 2^-64; 0 only if the product is a whole number.
} Share;

// `proportion` holds the bits of a double from +0 to 1; `count` is at most 2^53.
static inline Share share_of(ulong proportion, ulong count) {
  Share share = {0, 0};
  if (proportion == 0 || count == 0) return share;

  const int count_shift = (int)clz(count);
  const ulong mantissa = (proportion << 11 | 1UL << 63) >> 1;
  const ulong scaled_count = count << count_shift;
  ulong product = mul_hi(mantissa, scaled_count) | (mantissa * scaled_count != 0);

  // The product has 62 or 63 bits. Keep 53, with ties to even.
  const ulong unit = product >> 62 != 0 ? 1 << 10 : 1 << 9;
  product = (product + unit / 2 - ((product & unit) == 0)) & ~(unit - 1);

  const int fraction_bits = 1021 - (int)(proportion >> 52) + count_shift;
  if (fraction_bits < 64) {
    share.whole = product >> fraction_bits;
    share.fraction = product << (64 - fraction_bits);
  } else {
    share.fraction = max(product >> min(fraction_bits - 64, 63), 1UL);
  }
  return share;
}

#endif
