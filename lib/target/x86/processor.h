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

extern const Processor x86_64_processor, i386_processor;

// The words of the runtime's __cpu_model that come before its features. See cpu_kinds.def.
enum { MAKER, SERIES, DESIGN, IDENTITY_WORDS };

// The runtime counts x86-64, and x86-64-v2 to v4, among the features.
enum { HIGHEST_LEVEL = 4 };

static inline unsigned number_of_level(unsigned level) {
    return 94 + level;
}

// In FeatureChoices.habits.
enum { KEEPS_UPPER_HALVES = 1 }; // -mno-vzeroupper

// Every processor with AVX-512 has FMA too, though one option does not bring the other.
static inline bool has_fused_multiply_add(FeatureSet features) {
    return features_have(features, FEATURE_FMA) || features_have(features, FEATURE_AVX512F);
}
