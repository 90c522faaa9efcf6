// How to apply the few simple relocations that data and debugging information use.
#pragma once

#include "binutils/common/object/object.h"

typedef enum RelocationAction {
    RELOCATE_ABSOLUTE, // store the symbol's value
    RELOCATE_RELATIVE, // store its distance from the place
    RELOCATE_ADD,      // add it to what is there
    RELOCATE_SUBTRACT,
} RelocationAction;

typedef struct RelocationRule {
    uint16_t machine, type;
    uint8_t size; // in bytes; 0 for a relocation that is not one of the simple ones
    uint8_t action;
} RelocationRule;

RelocationRule relocation_rule(const Object *object, const GElf_Rela *relocation);
