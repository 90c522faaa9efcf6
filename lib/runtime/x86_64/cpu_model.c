// What the processor can do, for __builtin_cpu_supports. It is found out once, at start-up; code
// that runs earlier, such as the resolver of an ifunc, calls __builtin_cpu_init first.
#include "lib/runtime/runtime.h"

#include <cpuid.h>

// The answers of cpuid, from leaves 1, 7 and 0x80000001.
typedef enum Answer { BASIC_ECX, BASIC_EDX, LATER_EBX, LATER_ECX, EXTENDED_ECX, ANSWERS } Answer;

enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6, WORD_BITS = 32 };

static const struct {
    uint8_t number, answer, bit, state;
} features[] = {
#define FEATURE(name, ...) {__VA_ARGS__},
#include "lib/target/x86/cpu_features.def"
#undef FEATURE
};

struct {
    uint32_t identity[3]; // the maker and the model, which we leave as "unknown"
    uint32_t features;
} __cpu_model;
uint32_t __cpu_features2[3];

// The sets of registers that the system saves when it switches threads.
static uint32_t saved_state(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

__attribute__((constructor(101))) void __cpu_indicator_init(void) {
    if (__cpu_model.features)
        return;
    unsigned answers[ANSWERS] = {0}, unused;
    __get_cpuid(1, &unused, &unused, &answers[BASIC_ECX], &answers[BASIC_EDX]);
    __get_cpuid_count(7, 0, &unused, &answers[LATER_EBX], &answers[LATER_ECX], &unused);
    __get_cpuid(0x80000001, &unused, &unused, &answers[EXTENDED_ECX], &unused);
    uint32_t state = answers[BASIC_ECX] & bit_OSXSAVE ? saved_state() : 0;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        unsigned word = features[i].number / WORD_BITS;
        uint32_t *set = word ? &__cpu_features2[word - 1] : &__cpu_model.features;
        if ((answers[features[i].answer] >> features[i].bit & 1) && !(features[i].state & ~state))
            *set |= 1U << features[i].number % WORD_BITS;
    }
}
