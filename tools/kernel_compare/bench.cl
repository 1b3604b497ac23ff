// The kernels that kernel-compare measures and inspects with.

// One work-item copies 16 bytes.
kernel void copy(global const uint4* source, global uint4* target) {
  target[get_global_id(0)] = source[get_global_id(0)];
}

// One work-item replaces an offset with the bit pattern of that element.
kernel void gather(global const uchar* elements, ulong element_bytes, global ulong* offsets) {
  global const uchar* element = elements + offsets[get_global_id(0)] * element_bytes;
  ulong bits = 0;
  for (uint i = 0; i < element_bytes; ++i) bits |= (ulong)element[i] << (8 * i);
  offsets[get_global_id(0)] = bits;
}

// One work-item hashes one block of `block_vectors` times 64 bytes.
kernel void fingerprint(global const ulong8* vectors, ulong block_vectors, global ulong* hashes) {
  global const ulong8* block = vectors + get_global_id(0) * block_vectors;
  ulong8 lanes = 0;
  for (uint i = 0; i < block_vectors; ++i) lanes = lanes * 0x9e3779b97f4a7c15UL + block[i];
  const ulong4 four = lanes.lo * 3 + lanes.hi;
  const ulong2 two = four.lo * 5 + four.hi;
  hashes[get_global_id(0)] = two.x * 17 + two.y;
}
