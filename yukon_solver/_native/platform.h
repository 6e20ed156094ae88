/* Everything that differs between compilers and operating systems. */
#ifndef YUKON_PLATFORM_H
#define YUKON_PLATFORM_H

#include <Python.h>
#include <stdint.h>

/* C11's own needs a flag in MSVC. A bit-field's width must be constant and positive. */
#define YS_STATIC_ASSERT(holds) ((void)sizeof(struct { int assertion : (holds) ? 1 : -1; }))

/* A browser keeps the time, and ends a job by ending its worker. */
#if defined(__wasm__)
static inline double ys_clock(void) { return 0; }
#elif defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static inline double ys_clock(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>
static inline double ys_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

/* Without a popcount instruction the builtin is a library call, slower than this.
   Compilers know this form, and make it the one instruction in accelerated code. */
static inline int ys_count_bits(uint64_t bits) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__))
    return __builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
    return (int)((bits * 0x0101010101010101ULL) >> 56);
#endif
}

/* `bits` must not be zero. */
static inline int ys_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return ys_count_bits(~bits & (bits - 1));
#endif
}

static inline int ys_highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 ^ __builtin_clzll(bits);
#else
    for (int shift = 1; shift < 64; shift *= 2) bits |= bits >> shift;
    return ys_count_bits(bits) - 1;
#endif
}

/* A hint that the address will soon be read. It need not be valid. */
static inline void ys_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* One wheel must run on every x86-64, so newer instructions go only in second copies of hot code.
   `flatten` compiles all that such a function calls into it. Arm's are in its baseline. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#include <immintrin.h>
#include <stdlib.h>
#define YS_ACCELERATED __attribute__((target("popcnt,lzcnt,bmi,bmi2,avx2"), flatten)) void
static inline int ys_can_accelerate(void) {
    static int known; /* 1 or -1 once asked */
    int answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (answer == 0) {
        const char *plain = getenv("YUKON_SOLVER_PLAIN");
        int is_able = __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
        answer = is_able && !(plain && *plain && *plain != '0') ? 1 : -1;
        __atomic_store_n(&known, answer, __ATOMIC_RELAXED);
    }
    return answer > 0;
}

__attribute__((target("avx2"))) static inline uint64_t ys_gather_bits(
    uint64_t bits, const uint8_t *sources) {
    const __m256i bytes = _mm256_set1_epi64x((long long)bits), seven = _mm256_set1_epi8(7);
    const __m256i powers = _mm256_set1_epi64x((long long)0x8040201008040201ULL);
    uint64_t gathered = 0;
    for (int half = 0; half < 64; half += 32) {
        __m256i source = _mm256_loadu_si256((const __m256i *)(sources + half));
        __m256i byte = _mm256_and_si256(_mm256_srli_epi16(source, 3), seven);
        __m256i power = _mm256_shuffle_epi8(powers, _mm256_and_si256(source, seven));
        __m256i found = _mm256_and_si256(_mm256_shuffle_epi8(bytes, byte), power);
        uint32_t mask = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(found, power));
        gathered |= (uint64_t)mask << half;
    }
    return gathered;
}
#else
#define YS_ACCELERATED void
static inline int ys_can_accelerate(void) { return 0; }

static inline uint64_t ys_gather_bits(uint64_t bits, const uint8_t *sources) {
    uint64_t gathered = 0;
    for (int index = 0; index < 64; index++) gathered |= (bits >> sources[index] & 1) << index;
    return gathered;
}
#endif

/* Runs Python's signal handlers. If one raises, the exception stays set for the caller. */
static inline int ys_signal_raised(void) {
#ifdef __wasm__
    return 0;
#else
    PyGILState_STATE state = PyGILState_Ensure();
    int raised = PyErr_CheckSignals() != 0;
    PyGILState_Release(state);
    return raised;
#endif
}

/* A flag that one thread raises and others poll. */
static inline int ys_read_flag(const int *flag) {
#ifdef __GNUC__
    return __atomic_load_n(flag, __ATOMIC_RELAXED);
#else
    return *(const volatile int *)flag;
#endif
}

static inline void ys_raise_flag(int *flag) {
#ifdef __GNUC__
    __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
#else
    *(volatile int *)flag = 1;
#endif
}

#endif
