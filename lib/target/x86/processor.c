#include "lib/target/x86/processor.h"

#include "lib/base/text.h"

enum { VECTOR_FEATURES = FEATURE_SSE | FEATURE_AVX | FEATURE_AVX512 };
enum { LONGEST_NAME = 20 };

static const struct {
    char name[LONGEST_NAME];
    Feature newest;
} processors[] = {
#define PROCESSOR(name, newest) {name, newest},
#define EXTENSION(...)
#include "lib/target/x86/processor.def"
#undef PROCESSOR
#undef EXTENSION
};

static const struct {
    char name[LONGEST_NAME];
    Feature brings, takes_away;
    bool is_baseline;
} extensions[] = {
#define PROCESSOR(...)
#define EXTENSION(...) {__VA_ARGS__},
#include "lib/target/x86/processor.def"
#undef PROCESSOR
#undef EXTENSION
};

// Each vector feature needs those before it. The x87 stands alone.

static uint32_t with_older(Feature feature) {
    return feature & VECTOR_FEATURES ? (feature | (feature - 1)) & VECTOR_FEATURES : feature;
}

static uint32_t with_newer(Feature feature) {
    return feature & VECTOR_FEATURES ? ~(feature - 1U) & VECTOR_FEATURES : feature;
}

// 0 if there is no such processor.
static Feature newest_feature_of(const char *name) {
    if (string_equal(name, "native"))
        return __builtin_cpu_supports("avx512f") ? FEATURE_AVX512
               : __builtin_cpu_supports("avx")   ? FEATURE_AVX
                                                 : FEATURE_SSE;
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (string_equal(name, processors[i].name))
            return processors[i].newest;
    return 0;
}

static ProcessorOption take_architecture(Choices *features, const char *name) {
    Feature newest = newest_feature_of(name);
    if (!newest)
        return PROCESSOR_UNKNOWN;
    choices_set_default(features, FEATURE_X87 | with_older(newest));
    return PROCESSOR_TAKEN;
}

static ProcessorOption take_tuning(const char *name) {
    bool is_known =
        string_equal(name, "generic") || string_equal(name, "intel") || newest_feature_of(name);
    return is_known ? PROCESSOR_TAKEN : PROCESSOR_UNKNOWN;
}

static ProcessorOption take_extension(Choices *features, const char *name, bool is_on) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (!string_equal(name, extensions[i].name))
            continue;
        choices_state(
            features,
            is_on ? with_older(extensions[i].brings) : with_newer(extensions[i].takes_away), is_on);
        return is_on && !extensions[i].is_baseline ? PROCESSOR_EXTENDED : PROCESSOR_TAKEN;
    }
    return PROCESSOR_UNKNOWN;
}

static ProcessorOption take_option(Choices *features, const char *option) {
    if (!starts_with(option, "-m"))
        return PROCESSOR_UNKNOWN;
    if (starts_with(option, "-march="))
        return take_architecture(features, option + strlen("-march="));
    if (starts_with(option, "-mtune="))
        return take_tuning(option + strlen("-mtune="));
    if (string_equal(option, "-mgeneral-regs-only")) {
        choices_state(features, FEATURE_X87 | VECTOR_FEATURES, false);
        return PROCESSOR_TAKEN;
    }
    bool is_negated = starts_with(option, "-mno-");
    return take_extension(features, option + strlen(is_negated ? "-mno-" : "-m"), !is_negated);
}

static int run_time_feature(const char *name) {
    static const struct {
        char name[LONGEST_NAME];
        int number;
    } features[] = {
#define FEATURE(name, number, ...) {name, number},
#include "lib/target/x86/cpu_features.def"
#undef FEATURE
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (string_equal(features[i].name, name))
            return features[i].number;
    return -1;
}

static const char *const macros[] = {
    "__x86_64", "__x86_64__",           "__amd64", "__amd64__", "__k8", "__k8__", "_LP64",
    "__LP64__", "__code_model_small__", NULL};

static const FeatureMacro feature_macros[] = {
    {"__SSE__", FEATURE_SSE, .when_absent = false},
    {"__SSE2__", FEATURE_SSE, .when_absent = false},
    {"__SSE_MATH__", FEATURE_SSE, .when_absent = false},
    {"__SSE2_MATH__", FEATURE_SSE, .when_absent = false},
    {"_SOFT_FLOAT", FEATURE_X87, .when_absent = true},
    {0},
};

const Processor x86_64_processor = {
    .baseline = BASELINE_FEATURES,
    .newest_extension = "SSE2",
    .take_option = take_option,
    .run_time_feature = run_time_feature,
    .macros = macros,
    .feature_macros = feature_macros,
};
