/* A chain of plans on the caller's own context, queue and buffers, in C: subtract a sliding median
 * from each signal, then list the samples that stand out. Only the list comes back to the host. */
#include <clsift/clsift.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIGNALS = 8, SAMPLES = 2000, CAPACITY = 16 };

static void check(clsift_status status) {
  if (status == CLSIFT_OK) return;
  fprintf(stderr, "%s\n", clsift_last_error());
  exit(1);
}

static void check_opencl(cl_int code) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL error %d\n", code);
  exit(1);
}

/* A buffer of no bytes is not allowed in OpenCL, and a plan that needs none takes an empty place.
 */
static clsift_mem allocate(cl_context opencl, uint64_t bytes) {
  cl_int code = CL_SUCCESS;
  clsift_mem place = {NULL, 0};
  if (bytes > 0) place.buffer = clCreateBuffer(opencl, CL_MEM_READ_WRITE, bytes, NULL, &code);
  check_opencl(code);
  return place;
}

static clsift_mem allocate_workspace(cl_context opencl, const clsift_plan* plan) {
  uint64_t bytes = 0;
  check(clsift_plan_workspace_bytes(plan, &bytes));
  return allocate(opencl, bytes);
}

int main(void) {
  static float signals[SIGNALS][SAMPLES];
  for (int signal = 0; signal < SIGNALS; ++signal) {
    for (int i = 0; i < SAMPLES; ++i) signals[signal][i] = 0.05F * (float)i + (float)(i % 3);
  }
  signals[2][700] += 20;
  signals[5][1500] += 20;

  /* What a program that uses OpenCL has already. */
  clsift_device_info device = {.struct_size = sizeof device};
  check(clsift_device_describe(0, &device));
  cl_int code = CL_SUCCESS;
  cl_context opencl = clCreateContext(NULL, 1, &device.id, NULL, NULL, &code);
  check_opencl(code);
  cl_command_queue queue = clCreateCommandQueue(opencl, device.id, 0, &code);
  check_opencl(code);

  /* Plan once. */
  const clsift_context_options on_my_queue = {.struct_size = sizeof on_my_queue, .queue = queue};
  clsift_context* context = NULL;
  check(clsift_context_create(&on_my_queue, &context));

  clsift_layout batch;
  clsift_layout list;
  check(clsift_layout_dense(CLSIFT_FLOAT32, 2, (int64_t[]){SIGNALS, SAMPLES}, &batch));
  check(clsift_layout_dense(CLSIFT_INT64, 2, (int64_t[]){CAPACITY, 2}, &list));

  const clsift_filter_options median = {
      .struct_size = sizeof median, .window = 9, .axis = 1, .residual = 1};
  clsift_plan* filter = NULL;
  check(clsift_filter_plan(context, &batch, &batch, &median, &filter));

  const clsift_detect_options above_ten = {.struct_size = sizeof above_ten,
                                           .above = {CLSIFT_FLOAT64, {.float64 = 10}},
                                           .output = CLSIFT_OUTPUT_HITS,
                                           .axis = 1};
  clsift_plan* detect = NULL;
  check(clsift_detect_plan(context, &batch, NULL, NULL, &list, &above_ten, &detect));

  int64_t found[CAPACITY][2];
  int64_t count = 0;
  const clsift_mem none = {NULL, 0};
  const clsift_mem input = allocate(opencl, sizeof signals);
  const clsift_mem residual = allocate(opencl, sizeof signals);
  const clsift_mem hits = allocate(opencl, sizeof found);
  const clsift_mem total = allocate(opencl, sizeof count);
  const clsift_mem filter_workspace = allocate_workspace(opencl, filter);
  const clsift_mem detect_workspace = allocate_workspace(opencl, detect);

  /* Launch often. Each step waits for the event of the one before, so that this is right on an
   * out-of-order queue too. */
  cl_event written = NULL;
  cl_event filtered = NULL;
  cl_event searched = NULL;
  check_opencl(clEnqueueWriteBuffer(queue, input.buffer, CL_FALSE, 0, sizeof signals, signals, 0,
                                    NULL, &written));
  const clsift_launch after_write = {.struct_size = sizeof after_write,
                                     .workspace = filter_workspace,
                                     .wait_count = 1,
                                     .wait_list = &written,
                                     .done = &filtered};
  check(clsift_filter_enqueue(filter, input, residual, &after_write));
  const clsift_launch after_filter = {.struct_size = sizeof after_filter,
                                      .workspace = detect_workspace,
                                      .wait_count = 1,
                                      .wait_list = &filtered,
                                      .done = &searched};
  check(clsift_detect_enqueue(detect, residual, none, none, hits, total, &after_filter));
  check_opencl(clEnqueueReadBuffer(queue, total.buffer, CL_TRUE, 0, sizeof count, &count, 1,
                                   &searched, NULL));
  check_opencl(
      clEnqueueReadBuffer(queue, hits.buffer, CL_TRUE, 0, sizeof found, found, 1, &searched, NULL));

  printf("%" PRId64 " hits:", count);
  for (int i = 0; i < count && i < CAPACITY; ++i) {
    printf("%s signal %" PRId64 " at %" PRId64, i > 0 ? "," : "", found[i][0], found[i][1]);
  }
  printf("\n");

  const cl_event events[] = {written, filtered, searched};
  for (size_t i = 0; i < sizeof events / sizeof events[0]; ++i) clReleaseEvent(events[i]);
  const clsift_mem places[] = {input, residual, hits, total, filter_workspace, detect_workspace};
  for (size_t i = 0; i < sizeof places / sizeof places[0]; ++i) {
    if (places[i].buffer != NULL) clReleaseMemObject(places[i].buffer);
  }
  clsift_plan_destroy(detect);
  clsift_plan_destroy(filter);
  clsift_context_destroy(context);
  clReleaseCommandQueue(queue);
  clReleaseContext(opencl);
  return 0;
}
