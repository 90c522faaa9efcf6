// What -march=NAME, -mNAME and -mno-NAME say about the processor.
#pragma once

#include "lib/target/processor.h"

enum {
    FEATURE_NONE,
#define FEATURE(id, ...) FEATURE_##id,
#include "lib/target/x86/features.def"
#undef FEATURE
    FEATURE_COUNT
};

extern const Processor x86_64_processor;
