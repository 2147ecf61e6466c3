/* Run-time detection of AVX2, including the operating system's support for its registers. */
#ifndef FASTCARDS_CPU_H
#define FASTCARDS_CPU_H

#include "fastcards/simd.h"

#if FC_X86 && defined(_MSC_VER)
#include <intrin.h>

static int fc_has_avx2(void) {
    int info[4];
    __cpuid(info, 1);
    if (!(info[2] & 1 << 27) || (_xgetbv(0) & 6) != 6) return 0;
    __cpuidex(info, 7, 0);
    return info[1] >> 5 & 1;
}
#elif FC_X86
static int fc_has_avx2(void) { return __builtin_cpu_supports("avx2") != 0; }
#else
static int fc_has_avx2(void) { return 0; }
#endif

#endif
