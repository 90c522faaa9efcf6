// Alias analysis from types. C lets memory be read only as the type that it was stored with, or as
// characters. So in
//
//     void scale(struct Image *image, float *samples) {
//         for (int i = 0; i < image->width; i++)
//             samples[i] *= 2;
//     }
//
// no store of a float can change the int `width`, which need be loaded only once.
//
// Members are told apart too. A scalar lies directly in at most one struct, so two that lie at
// different offsets in theirs are different objects. Only the offset counts and not the struct's
// name. That needs no table of types, and structs that begin alike may stand for each other. What
// two members point to is ignored for the same reason: one list's code often serves for another's.
//
// The rule is about what a load may read, and no more. A store may give allocated memory a new
// type, so it must stay after the earlier loads and stores of any type.
//
// Many programs break the rule in plain sight, as with `*(int *)&number`. So types count for
// nothing between two addresses that are reckoned from the same pointer, unless both name members
// of the same struct.
#include "cc1/opt/analysis/promises.h"

enum { LONGEST_DERIVATION = 12 };

// The pointer that an address starts from; or 0 if that is far to seek.
static Value root_of(const IrFunction *function, const Extent *extent) {
    Value value = is_named(extent->object) ? extent->object.origin : extent->base;
    for (int step = 0; step < LONGEST_DERIVATION; step++) {
        Opcode opcode = ir_opcode(function, value);
        Value earlier = opcode == IR_ADD || opcode == IR_SUBTRACT ? ir_operand(function, value, 0)
                                                                  : start_of_walk(function, value);
        if (!earlier)
            return value;
        value = earlier;
    }
    return 0;
}

static bool do_tags_differ(AccessTag one, AccessTag other) {
    bool are_typed = one.kind > ACCESS_BUFFER && other.kind > ACCESS_BUFFER;
    if (are_typed && one.kind != other.kind)
        return true;
    if (one.member && other.member)
        return one.member != other.member;
    return one.pointee && other.pointee && one.pointee != other.pointee;
}

bool have_distinct_types(const IrFunction *function, const Extent *first, const Extent *second) {
    AccessTag one = first->tag, other = second->tag;
    if (!one.kind || !other.kind || !is_allowed(function, MAY_TRUST_TYPES))
        return false;
    if (!do_tags_differ(one, other))
        return false;
    // An object of any type may be kept in a buffer, but the struct around the buffer cannot be.
    bool has_buffer = one.kind == ACCESS_BUFFER || other.kind == ACCESS_BUFFER;
    bool is_one_struct = one.member && other.member && one.record && one.record == other.record;
    if (is_one_struct || has_buffer)
        return is_one_struct;
    Value root = root_of(function, first), other_root = root_of(function, second);
    return root && other_root && !ir_same_value(function, root, other_root);
}
