// Whether two types from different files are compatible (C17 6.2.7). Whatever either signature
// leaves out is taken to agree, so every difference that is found is a real one. `const` and
// `restrict` are passed over, since they seldom change the code.
#include "lib/types/tree.h"

static Difference compare(const Node *a, const Node *b);

static Difference differ(DifferenceKind kind, const Node *a, const Node *b) {
    return (Difference){kind, .parts = {a->text, b->text}};
}

static Difference differ_if(bool condition, DifferenceKind kind, const Node *a, const Node *b) {
    return differ(condition ? kind : DIFFERENCE_NONE, a, b);
}

// A difference within two parts, as one between the wholes. Unequal members are the deeper cause.
static Difference widen(Difference inner, DifferenceKind kind, const Node *a, const Node *b) {
    return inner.kind == DIFFERENCE_MEMBERS ? inner : differ_if(inner.kind, kind, a, b);
}

static bool known_and_unequal(Text a, Text b) {
    return a.length && b.length && !text_equal(a, b);
}

static const Node *as_integer(const Node *node) {
    return node->form == FORM_ENUM ? node->base : node;
}

#define PROMOTED_SIGNS "bcahstf" // _Bool, the chars, the shorts and float

// Without a prototype, small integers are passed as int, and float as double.
static bool needs_prototype(const Node *function) {
    for (const Node *parameter = function->first; parameter; parameter = parameter->next)
        if (strchr(PROMOTED_SIGNS, as_integer(parameter)->sign))
            return true;
    return function->is_variadic;
}

static Difference compare_parameters(const Node *a, const Node *b) {
    const Node *left = a->first, *right = b->first;
    Difference first = {0};
    for (unsigned position = 1; left && right; left = left->next, right = right->next, position++) {
        if (!first.kind) {
            first = widen(compare(left, right), DIFFERENCE_PARAMETER, left, right);
            first.position = position;
        }
    }
    if (left || right || a->is_variadic != b->is_variadic)
        return differ(DIFFERENCE_COUNT, a, b);
    return first;
}

static Difference compare_functions(const Node *a, const Node *b) {
    Difference result = widen(compare(a->base, b->base), DIFFERENCE_RESULT, a->base, b->base);
    if (result.kind || (a->form && b->form))
        return result;
    if (a->form == SIGN_NO_PROTOTYPE || b->form == SIGN_NO_PROTOTYPE)
        return differ_if(needs_prototype(a->form ? b : a), DIFFERENCE_PROTOTYPE, a, b);
    return compare_parameters(a, b);
}

static Difference compare_tagged(const Node *a, const Node *b) {
    if (a->form != b->form || !text_equal(a->tag, b->tag))
        return differ(DIFFERENCE_TYPE, a, b);
    if (a->form == FORM_ENUM)
        return differ_if(compare(a->base, b->base).kind, DIFFERENCE_MEMBERS, a, b);
    bool members_differ =
        known_and_unequal(a->number, b->number) || known_and_unequal(a->digest, b->digest);
    return differ_if(members_differ, DIFFERENCE_MEMBERS, a, b);
}

static unsigned qualifier_bit(char sign) {
    return 1u << (strchr(QUALIFIER_SIGNS, sign) - QUALIFIER_SIGNS);
}

static bool is_constant(const Node *object) {
    while (object->sign == SIGN_ARRAY)
        object = object->base;
    return object->qualifiers & qualifier_bit('K');
}

static Difference compare(const Node *a, const Node *b) {
    if (a->sign == SIGN_UNKNOWN || b->sign == SIGN_UNKNOWN)
        return (Difference){0};
    if ((a->qualifiers ^ b->qualifiers) & ~(qualifier_bit('K') | qualifier_bit('R')))
        return differ(DIFFERENCE_TYPE, a, b);
    if (a->sign != b->sign) { // an enum is compatible with the integer type that holds it
        char left = as_integer(a)->sign, right = as_integer(b)->sign;
        return differ_if(left != right && left != SIGN_UNKNOWN && right != SIGN_UNKNOWN,
                         DIFFERENCE_TYPE, a, b);
    }
    if (a->sign == SIGN_FUNCTION)
        return compare_functions(a, b);
    if (a->sign == SIGN_TAGGED)
        return compare_tagged(a, b);
    if (known_and_unequal(a->number, b->number))
        return differ(DIFFERENCE_TYPE, a, b);
    return a->base ? widen(compare(a->base, b->base), DIFFERENCE_TYPE, a, b) : (Difference){0};
}

Difference compare_signatures(Text first, Text second) {
    if (text_equal(first, second))
        return (Difference){0};
    Tree trees[2];
    const Node *a = parse_signature(&trees[0], first), *b = parse_signature(&trees[1], second);
    if (!a || !b)
        return (Difference){0};
    if ((a->sign == SIGN_ARRAY && b->sign == SIGN_POINTER) ||
        (a->sign == SIGN_POINTER && b->sign == SIGN_ARRAY))
        return differ(DIFFERENCE_ARRAY, a, b);
    return compare(a, b);
}

Difference compare_constancy(Text declared, Text defined) {
    if (text_equal(declared, defined))
        return (Difference){0};
    Tree trees[2];
    const Node *a = parse_signature(&trees[0], declared), *b = parse_signature(&trees[1], defined);
    if (!a || !b || b->sign == SIGN_UNKNOWN)
        return (Difference){0};
    return differ_if(is_constant(a) && !is_constant(b), DIFFERENCE_TYPE, a, b);
}
