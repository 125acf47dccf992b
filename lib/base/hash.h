/* Hashes and random numbers. Their values are stored in files and shown to users, so they are the
 * same on every machine and in every release. None of them is cryptographic. */
#ifndef PT_BASE_HASH_H
#define PT_BASE_HASH_H

#include "base/text.h"

/* 2^64 over the golden ratio. */
#define PT_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* Scrambles VALUE one to one, as SplitMix64 does its output. Zero stays zero. */
static inline uint64_t pt_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

/* To hash several parts, give each the hash of the one before as its SEED. */
uint64_t pt_hash(pt_text bytes, uint64_t seed);

/* The hash of a series, from the hash so far and the next VALUE. */
static inline uint64_t pt_hash_add(uint64_t hash, uint64_t value)
{
    return pt_mix(pt_mix(hash + PT_GOLDEN) ^ value);
}

/* The SplitMix64 generator. Any STATE is a seed: pt_random random = {seed}. */
typedef struct pt_random {
    uint64_t state;
} pt_random;

static inline uint64_t pt_random_next(pt_random *random)
{
    random->state += PT_GOLDEN;
    return pt_mix(random->state);
}

/* Uniform from 0 to BOUND - 1. BOUND is not 0. */
uint64_t pt_random_below(pt_random *random, uint64_t bound);

/* Uniform from 0 up to, but without, 1. */
static inline double pt_random_fraction(pt_random *random)
{
    return (double)(pt_random_next(random) >> 11) * 0x1p-53;
}

#endif
