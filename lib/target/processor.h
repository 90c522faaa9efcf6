// The processors of one architecture differ in their features. The -m options choose among those,
// the preprocessor announces the choice, and the compiler keeps to it. A set of features is a word
// of bits whose meaning is the architecture's own business.
//
// This is apart from Target so that the tools that never read C do not carry its tables.
#pragma once

#include "lib/base/choices.h"
#include "lib/target/target.h"

typedef enum ProcessorOption {
    PROCESSOR_UNKNOWN, // gcc has no such processor or extension
    PROCESSOR_TAKEN,
    PROCESSOR_EXTENDED, // taken, but it asks for instructions that the compiler cannot write
} ProcessorOption;

// A macro that is 1 if the feature is there, or, for `when_absent`, if it is not.
typedef struct FeatureMacro {
    const char *name;
    uint32_t feature;
    bool when_absent;
} FeatureMacro;

typedef struct Processor {
    uint32_t baseline;            // the features that all have, and that the compiler uses
    const char *newest_extension; // of those, for messages

    // Takes -march=NAME, -mtune=NAME, -mNAME and -mno-NAME.
    ProcessorOption (*take_option)(Choices *features, const char *option);

    // The number by which the runtime knows a name in __builtin_cpu_supports, or -1.
    int (*run_time_feature)(const char *name);

    const char *const *macros;          // that are always 1; the last is NULL
    const FeatureMacro *feature_macros; // the last has no name
} Processor;

const Processor *processor_of(const Target *target);
