// What each kind of node has, and what each operator does. The table is in node.c.
#pragma once

#include "cc1/sema/ast.h"

typedef enum ExprTrait {
    HAS_OPERAND = 1 << 0,
    HAS_LEFT_AND_RIGHT = 1 << 1,
    SELECTS_PART = 1 << 2, // of its operand: a member, or half of a complex number
    CALCULATES = 1 << 3,   // an operator that has a form with =, as + has +=
    ON_BITS = 1 << 4,      // & | ^ << >>
    ONLY_INTEGERS = 1 << 5,
    TESTS_EQUALITY = 1 << 6,
    TESTS_ORDER = 1 << 7,
    SHORT_CIRCUITS = 1 << 8,
    ASSIGNS = 1 << 9,

    COMPARES = TESTS_EQUALITY | TESTS_ORDER,
} ExprTrait;

extern const uint16_t expr_traits[EXPR_KIND_COUNT];

// Whether it has any of the traits.
static inline bool expr_kind_is(ExprKind kind, unsigned traits) {
    return expr_traits[kind] & traits;
}
