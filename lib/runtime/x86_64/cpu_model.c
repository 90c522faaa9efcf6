// What the processor can do, for __builtin_cpu_supports. It is found out once, at start-up; code
// that runs earlier, such as the resolver of an ifunc, calls __builtin_cpu_init first.

#include "lib/target/x86/detection.h"

#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 32 };

static const struct {
    uint8_t number;
    FeatureTest test;
} features[] = {
#define DETECT(name, number, answer, bit, state, feature) {number, {answer, bit, state}},
#include "lib/target/x86/cpu_features.def"
#undef DETECT
};

struct {
    uint32_t identity[3]; // the maker and the model, which we leave as "unknown"
    uint32_t features;
} __cpu_model;
uint32_t __cpu_features2[3];

void __cpu_indicator_init(void);

__attribute__((constructor(101))) void __cpu_indicator_init(void) {
    if (__cpu_model.features)
        return;
    Detection found = detect_processor();
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        unsigned word = features[i].number / WORD_BITS;
        uint32_t *set = word ? &__cpu_features2[word - 1] : &__cpu_model.features;
        if (is_detected(&found, features[i].test))
            *set |= 1U << features[i].number % WORD_BITS;
    }
}
