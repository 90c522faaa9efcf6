// The attribute target_clones: one definition, compiled once for each of several processors.
//
//     __attribute__((target_clones("avx2", "default"))) int sum(int *a) { ... }
//
// is compiled as if it read
//
//     static int sum.default(int *a) { ... }
//     __attribute__((target("avx2"))) static int sum.avx2(int *a) { ... }
//     static void *sum.resolver(void) {
//         return __builtin_cpu_init(), __builtin_cpu_supports("avx2") ? sum.avx2 : sum.default;
//     }
//     __attribute__((ifunc("sum.resolver"))) int sum(int *a);
//
// so the loader asks once, and every later call goes straight to its answer. The parser reads the
// definition again for each clone, and the clones share the first one's static variables.
#pragma once

#include "cc1/sema/attributes/attribute.h"

typedef struct CloneTarget {
    const char *name;  // "avx2", "arch=haswell" or "default"
    BuiltinId asks;    // BUILTIN_CPU_SUPPORTS or BUILTIN_CPU_IS; none for the default
    int question;      // what the Processor's run_time_feature or run_time_kind gave
    unsigned features; // how many it has
    struct CloneTarget *next;
} CloneTarget;

// Sets the function's `clone_targets`: the default, and then from the poorest to the richest.
void apply_target_clones(Symbol *function, const Attribute *attribute);

Symbol *new_clone(const Symbol *function, const CloneTarget *target);

// It is an error if the clones could not stand in for each other.
void check_first_clone(const Function *first);
void share_statics(Function *clone, const Function *first);

// Makes `function` an ifunc. The clones are in the order of their targets.
Function *build_resolver(Symbol *function, Function *const *clones);
