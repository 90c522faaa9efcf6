// How System V's convention for x86-64 classifies a type (section 3.2.3 of the psABI).
//
// Passing a small struct in registers is quicker than through memory, but there are two kinds of
// register, for integers and for floating values, and a struct may hold both. The convention looks
// at its bytes and not its members. An object of up to 16 bytes is cut into two "eightbytes". Each
// scalar in it gives a class to the eightbytes that it touches: INTEGER for an integer or pointer,
// SSE for a float or double. Where classes meet in one eightbyte they are merged, and INTEGER wins
// over SSE. Each eightbyte then travels, as it lies in memory, in a register of its class:
//
//     struct { float a, b; char c; float d; }
//
//     bytes 0 to 7    a: SSE       b: SSE    merged: SSE       both floats in one %xmm register
//     bytes 8 to 15   c: INTEGER   d: SSE    merged: INTEGER   c, padding and d in a general one
//
// A 16-byte vector is SSE and then SSE_UPPER, which means the rest of the same register. A long
// double is X87 and then X87_UPPER. Whatever is larger than 16 bytes, has a misaligned member or
// mixes a long double with something else is MEMORY, and is copied to the stack. But where the
// processor has AVX, a vector of 32 bytes is SSE and three times SSE_UPPER, and with AVX-512 one of
// 64 bytes goes in a register too.
//
// Where the psABI is silent, as on unnamed bit-fields and arrays of no elements, the rules are
// those that gcc 12 is seen to follow.
#include "cc1/lower/abi/x86/conventions.h"
#include "cc1/sema/messages/report.h"

enum { LARGEST_IN_REGISTERS = 2 * EIGHTBYTE };

typedef enum Class {
    CLASS_NONE, // padding
    CLASS_INTEGER,
    CLASS_SSE,
    CLASS_SSE_UPPER,
    CLASS_X87,
    CLASS_X87_UPPER,
    CLASS_MEMORY,
    CLASS_COUNT,
} Class;

// Of the eightbytes that an object touches, from the one in which it starts.
typedef struct Classes {
    Class of[2];
} Classes;

static const Classes in_memory = {{CLASS_MEMORY, CLASS_MEMORY}};

static uint64_t eightbytes_touched(uint64_t size, uint64_t offset) {
    return align_up(offset % EIGHTBYTE + size, EIGHTBYTE) / EIGHTBYTE;
}

static bool is_x87(Class class) {
    return class == CLASS_X87 || class == CLASS_X87_UPPER;
}

static Class merge(Class a, Class b) {
    if (a == CLASS_NONE || a == b)
        return b;
    if (b == CLASS_NONE)
        return a;
    if (a == CLASS_MEMORY || b == CLASS_MEMORY)
        return CLASS_MEMORY;
    if (a == CLASS_INTEGER || b == CLASS_INTEGER)
        return CLASS_INTEGER;
    return is_x87(a) || is_x87(b) ? CLASS_MEMORY : CLASS_SSE;
}

static Classes classify_scalar(const Type *type, uint64_t offset) {
    if (offset % type->size || is_single_floating_lane(type))
        return in_memory;
    if (type->kind == TYPE_LONG_DOUBLE)
        return (Classes){{CLASS_X87, CLASS_X87_UPPER}};
    bool is_wide = type->size > EIGHTBYTE;
    if (is_floating(type) || (is_vector(type) && (type->size >= EIGHTBYTE || is_half(type->base))))
        return (Classes){{CLASS_SSE, is_wide ? CLASS_SSE_UPPER : CLASS_NONE}};
    return (Classes){{CLASS_INTEGER, is_wide ? CLASS_INTEGER : CLASS_NONE}};
}

// One that counts as an integer must be aligned like one.
static Classes classify_bit_field(const Member *member, uint64_t offset, bool is_in_union) {
    if (is_in_union || member->is_whole_integer) {
        uint64_t size = 1;
        while (8 * size < member->bit_width)
            size *= 2;
        return classify_scalar(integer_of_size(size, true), offset);
    }
    if (!member->bit_width)
        return (Classes){0};
    uint64_t size = (member->bit_offset + member->bit_width + 7) / 8;
    return (Classes){
        {CLASS_INTEGER, eightbytes_touched(size, offset) > 1 ? CLASS_INTEGER : CLASS_NONE}};
}

// `depth` counts the records and arrays around it.
static Classes classify_object(const Type *type, uint64_t offset, unsigned depth);

// gcc 12 gives the upper half of such a member no class. Unless another member of a union does,
// that half is lost on the way, and there is no convention to agree with.
static bool holds_one_int128(const Type *type) {
    type = innermost_element(type);
    return is_vector(type) && type->length == 1 && is_integer(type->base) && type->size > EIGHTBYTE;
}

static Classes classify_members(const Type *type, uint64_t offset, unsigned depth) {
    if (depth > DEEPEST_TYPE) {
        error_at(type->tag->location,
                 "this is more than %d levels deep in a struct or union that is passed or returned",
                 DEEPEST_TYPE);
        return in_memory;
    }
    Classes whole = {0};
    const Member *halved = NULL;
    uint64_t count = eightbytes_touched(type->size, offset);
    for (const Member *member = type->tag->members; member; member = member->next) {
        if (!member->type->is_complete) // a flexible array
            continue;
        if (holds_one_int128(member->type)) {
            halved = halved && is_array(halved->type) ? halved : member;
            whole.of[0] = merge(whole.of[0], CLASS_SSE);
            continue;
        }
        uint64_t start = offset + member->offset;
        Classes part = member->is_bit_field
                           ? classify_bit_field(member, start, type->kind == TYPE_UNION)
                           : classify_object(member->type, start, depth + 1);
        if (part.of[0] == CLASS_MEMORY)
            return in_memory;
        uint64_t first = start / EIGHTBYTE - offset / EIGHTBYTE;
        for (uint64_t i = first; i < count; i++)
            whole.of[i] = merge(whole.of[i], part.of[i - first]);
    }
    if (halved && (whole.of[1] == CLASS_NONE || is_array(halved->type)))
        error_at(halved->location, "passing or returning a struct or union that holds a vector of "
                                   "one '__int128' is not supported");
    if (whole.of[1] == CLASS_SSE_UPPER && whole.of[0] != CLASS_SSE)
        whole.of[1] = CLASS_SSE;
    bool is_torn = (whole.of[0] == CLASS_X87) != (whole.of[1] == CLASS_X87_UPPER);
    return is_torn || whole.of[0] == CLASS_MEMORY || whole.of[1] == CLASS_MEMORY ? in_memory
                                                                                 : whole;
}

// The answer is kept, since unions of unions can reach one type by very many paths.
static Classes classify_record(const Type *type, uint64_t offset, unsigned depth) {
    uint8_t *kept = &type->tag->classes[offset % LARGEST_IN_REGISTERS];
    if (!*kept) {
        Classes classes = classify_members(type, offset % LARGEST_IN_REGISTERS, depth);
        *kept = 1 + classes.of[0] * CLASS_COUNT + classes.of[1];
    }
    return (Classes){{(*kept - 1) / CLASS_COUNT, (*kept - 1) % CLASS_COUNT}};
}

// The first element stands for them all, even if there are none.
static Classes classify_elements(const Type *type, uint64_t offset, unsigned depth) {
    Classes classes = classify_object(type->base, offset, depth + 1);
    if (eightbytes_touched(type->size, offset) == 1)
        classes.of[1] = CLASS_NONE;
    else if (eightbytes_touched(type->base->size, offset) == 1)
        classes.of[1] = classes.of[0];
    return classes;
}

static Classes classify_object(const Type *type, uint64_t offset, unsigned depth) {
    uint64_t count = eightbytes_touched(type->size, offset);
    if (!count)
        return (Classes){0};
    if (count > 2)
        return in_memory;
    if (is_record(type))
        return classify_record(type, offset, depth);
    return is_array(type) || is_complex(type) ? classify_elements(type, offset, depth)
                                              : classify_scalar(type, offset);
}

static void add_eightbyte(Passing *passing, Class class, unsigned offset, uint64_t object_size) {
    unsigned size = MIN(object_size - offset, EIGHTBYTE);
    if (class == CLASS_INTEGER)
        add_part(passing, size > 4 ? IR_I64 : IR_I32, offset, size);
    else if (class != CLASS_NONE)
        add_part(passing, size > 4 ? IR_F64 : IR_F32, offset, size);
}

// A _Float128 travels as a vector does, but an object is best passed as what its member is read as.
static bool wraps_float128(const Type *type) {
    if (is_array(type))
        return wraps_float128(type->base);
    if (!is_record(type))
        return is_computed_by_calls(type);
    for (const Member *member = type->tag->members; member; member = member->next)
        if (member->type->size == type->size)
            return wraps_float128(member->type);
    return false;
}

// Whether an object of more than 16 bytes is SSE and then only SSE_UPPER. A vector must fill it,
// and all else in a union must be vectors or floating values that begin at its start. `size` is the
// object's.
typedef enum Wideness { MERGES_WITH_VECTOR, FILLED_BY_VECTOR, SPOILS_VECTOR } Wideness;

static Wideness wideness_of(const Type *type, uint64_t size, unsigned depth) {
    if (type->size <= LARGEST_IN_REGISTERS) {
        Classes classes = classify_object(type, 0, depth);
        bool merges = (classes.of[0] == CLASS_NONE || classes.of[0] == CLASS_SSE) &&
                      (classes.of[1] == CLASS_NONE || classes.of[1] == CLASS_SSE_UPPER);
        return merges ? MERGES_WITH_VECTOR : SPOILS_VECTOR;
    }
    if (is_vector(type) && type->base->size <= EIGHTBYTE)
        return type->size == size ? FILLED_BY_VECTOR : MERGES_WITH_VECTOR;
    if (is_array(type) && type->base->size == type->size)
        return wideness_of(type->base, size, depth);
    if (!is_record(type) || depth > DEEPEST_TYPE)
        return SPOILS_VECTOR;
    Wideness whole = MERGES_WITH_VECTOR;
    bool is_filled = false;
    for (const Member *member = type->tag->members; member && whole != SPOILS_VECTOR;
         member = member->next) {
        if (!member->type->size || (member->is_bit_field && !member->bit_width))
            continue;
        Wideness part = member->offset ? SPOILS_VECTOR : wideness_of(member->type, size, depth + 1);
        whole = MAX(whole, part);
        is_filled |= member->type->size == type->size;
    }
    return is_filled ? whole : SPOILS_VECTOR;
}

Passing classify_eightbytes(const Type *type, unsigned widest_vector) {
    Passing passing = {0};
    if (is_pointer(type) || (is_integer(type) && type->size <= EIGHTBYTE)) { // the common case
        add_eightbyte(&passing, CLASS_INTEGER, 0, type->size);
        return passing;
    }
    if (is_complex(type) && type->base->kind == TYPE_LONG_DOUBLE) {
        add_part(&passing, IR_F80, 0, type->base->size);
        add_part(&passing, IR_F80, type->base->size, type->base->size);
        return passing;
    }
    if (type->size > LARGEST_IN_REGISTERS) {
        if (type->size > widest_vector || wideness_of(type, type->size, 0) != FILLED_BY_VECTOR)
            return (Passing){.kind = PASS_IN_MEMORY};
        add_part(&passing, ir_vector_of_size(type->size), 0, type->size);
        return passing;
    }

    Classes classes = classify_object(type, 0, 0);
    if (classes.of[0] == CLASS_MEMORY) {
        passing.kind = PASS_IN_MEMORY;
    } else if (classes.of[0] == CLASS_X87) {
        add_part(&passing, IR_F80, 0, LARGEST_IN_REGISTERS);
    } else if (classes.of[1] == CLASS_SSE_UPPER) {
        add_part(&passing, wraps_float128(type) ? IR_F128 : IR_V128, 0, LARGEST_IN_REGISTERS);
    } else if (is_vector(type) && type->size == EIGHTBYTE) {
        add_part(&passing, IR_V64, 0, EIGHTBYTE);
    } else {
        add_eightbyte(&passing, classes.of[0], 0, type->size);
        add_eightbyte(&passing, classes.of[1], EIGHTBYTE, type->size);
    }
    return passing;
}
