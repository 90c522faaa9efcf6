// What -march=NAME, -mNAME and -mno-NAME say about the processor.
//
// The compiler uses nothing newer than SSE2, and that runs on any x86-64. But two things that these
// options say do change a program: code such as an interrupt handler must leave some registers
// alone, and where there are wider registers, the calling convention puts wide vectors in them.
#pragma once

#include "lib/target/processor.h"

typedef enum Feature {
    FEATURE_X87 = 1 << 0,
    FEATURE_SSE = 1 << 1, // with SSE2, which the compiler does not tell from it
    FEATURE_AVX = 1 << 2,
    FEATURE_AVX512 = 1 << 3,
    BASELINE_FEATURES = FEATURE_X87 | FEATURE_SSE,
} Feature;

extern const Processor x86_64_processor;
