// A detect of your own, for
//
//     kernel-compare detect --shape 32768x512 --hit-rate 0.001 --kernel detect.cl
//
// The attribute asks for one work-group a row. Its work-items read interleaved values, so that
// neighbours read neighbours, and then pool what they saw.

#define GROUP_SIZE 32

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void detect(
    global const INPUT* input, global uchar* found, long rows, long length, long row_stride,
    long step, INPUT threshold) {
  local uchar saw_hit[GROUP_SIZE];
  const long row = get_group_id(0);
  const int item = get_local_id(0);

  int hit = 0;
  for (long position = item; position < length; position += GROUP_SIZE) {
    hit |= input[row * row_stride + position * step] > threshold;
  }
  saw_hit[item] = hit;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0) {
    for (int other = 1; other < GROUP_SIZE; ++other) hit |= saw_hit[other];
    found[row] = hit;
  }
}
