// Pairs of well-spread numbers: Sobol's first two dimensions, shuffled and scrambled anew for each pair,
// after Burley 2020, "Practical hash-based Owen scrambling". The state belongs to one path.
#ifndef TRACER_RANDOM_H
#define TRACER_RANDOM_H

#include "types.h"

typedef struct {
  unsigned int sample;  // with its bits reversed
  unsigned int seed;
} tracer_random;

typedef struct {
  float u, v;
} tracer_pair;

WELKIN_FN unsigned int tracer_hash(unsigned int x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

WELKIN_FN unsigned int tracer_reversed(unsigned int x) {
  x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
  x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
  x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
  return x << 24 | (x & 0xff00u) << 8 | (x >> 8 & 0xff00u) | x >> 24;
}

// Each bit is flipped by a function of the bits below it, and then the order is reversed.
WELKIN_FN unsigned int tracer_scrambled(unsigned int x, unsigned int seed) {
  x += seed;
  x ^= x * 0x6c50b47cu;
  x ^= x * 0xb82f1e52u;
  x ^= x * 0xc7afe638u;
  x ^= x * 0x8d22f6e6u;
  return tracer_reversed(x);
}

WELKIN_FN tracer_random tracer_random_for(int pixel, int sample) {
  const tracer_random random = {tracer_reversed((unsigned int)sample), tracer_hash((unsigned int)pixel)};
  return random;
}

WELKIN_FN tracer_pair tracer_next_pair(tracer_random* random) {
  const unsigned int seed = random->seed = tracer_hash(random->seed + 0x9e3779b9u);
  const unsigned int index = tracer_scrambled(random->sample, seed);
  // The second dimension's matrix is Pascal's triangle modulo 2.
  unsigned int second = index ^ index >> 16;
  second ^= (second & 0xff00ff00u) >> 8;
  second ^= (second & 0xf0f0f0f0u) >> 4;
  second ^= (second & 0xccccccccu) >> 2;
  second ^= (second & 0xaaaaaaaau) >> 1;
  const tracer_pair pair = {
      (float)(int)(tracer_scrambled(index, seed * 0x2c1b3c6du) >> 8) * (1.0f / 16777216.0f),
      (float)(int)(tracer_scrambled(second, tracer_hash(seed)) >> 8) * (1.0f / 16777216.0f)};
  return pair;
}

#endif
