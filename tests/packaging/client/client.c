/* The smallest user of an installed clsift, in C99: a trimmed mean, checked. */
#include <clsift/clsift.h>
#include <stdio.h>

int main(void) {
  float signal[] = {2, 4, 100, 6, 8};
  float means[] = {0, 0};
  clsift_array input = {signal, {CLSIFT_FLOAT32, 1, {5}, {1}}};
  clsift_array output = {means, {CLSIFT_FLOAT32, 1, {2}, {1}}};
  clsift_filter_options options = {.struct_size = sizeof options,
                                   .window = 4,
                                   .statistic = {.kind = CLSIFT_TRIMMED_MEAN, .fraction = 0.25},
                                   .edge = CLSIFT_EDGE_VALID};
  clsift_context* context = NULL;
  if (clsift_context_create(NULL, &context) != CLSIFT_OK ||
      clsift_filter(context, &input, &output, &options, NULL) != CLSIFT_OK) {
    fprintf(stderr, "%s\n", clsift_last_error());
  }
  clsift_context_destroy(context);
  printf("C client: %g %g\n", means[0], means[1]);
  return means[0] == 5 && means[1] == 7 ? 0 : 1;
}
