/* Loads the library, filters, fails a call and unloads it, several times, as a plug-in's host does.
 * This program doesn't link OpenCL, so the loader comes and goes with the library. */
#include <clsift/clsift.h>
#include <dlfcn.h>
#include <stdio.h>

#define FIND(name) ((__typeof__(&name))dlsym(library, #name))

static int use(void* library) {
  float signal[] = {1, 9, 2};
  float medians[] = {0, 0, 0};
  const clsift_array input = {signal, {CLSIFT_FLOAT32, 1, {3}, {1}}};
  const clsift_array output = {medians, input.layout};
  const clsift_context_options no_cache = {.struct_size = sizeof no_cache, .cache_dir = ""};
  const clsift_filter_options options = {.struct_size = sizeof options, .window = 3};
  clsift_context* context = NULL;
  if (FIND(clsift_context_create)(&no_cache, &context) != CLSIFT_OK ||
      FIND(clsift_filter)(context, &input, &output, &options, NULL) != CLSIFT_OK) {
    fprintf(stderr, "%s\n", FIND(clsift_last_error)());
  }
  FIND(clsift_context_destroy)(context);
  return medians[0] == 1 && medians[1] == 2 && medians[2] == 2;
}

int main(int argc, char** argv) {
  enum { ROUNDS = 3 };
  for (int round = 1; round <= ROUNDS; ++round) {
    void* library = dlopen(argv[argc - 1], RTLD_NOW);
    if (library == NULL) {
      fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
    if (!use(library)) return 1;
    /* A message is thread-local, and so outlives the last dlclose. */
    if (round == ROUNDS && FIND(clsift_device_count)(NULL) == CLSIFT_OK) return 1;
    if (dlclose(library) != 0) return 1;
  }
  return 0;
}
