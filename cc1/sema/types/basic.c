// The types that have no parts. C says how they rank, and the target how large they are.
#include "cc1/sema/types/basic.h"

#include "cc1/options.h"

#define TWINS(signed_kind, unsigned_kind, traits, rank)                                            \
    [signed_kind] = {INTEGER_KIND | (traits), rank, signed_kind, unsigned_kind},                   \
    [unsigned_kind] = {INTEGER_KIND | UNSIGNED_KIND | (traits), rank, signed_kind, unsigned_kind}

const TypeKindRow type_kinds[TYPE_KIND_COUNT] = {
    [TYPE_BOOL] = {INTEGER_KIND | UNSIGNED_KIND, .rank = 1},
    [TYPE_CHAR] = {INTEGER_KIND | STANDARD_KIND | CHARACTER_KIND, 2, TYPE_SIGNED_CHAR,
                   TYPE_UNSIGNED_CHAR},
    TWINS(TYPE_SIGNED_CHAR, TYPE_UNSIGNED_CHAR, STANDARD_KIND | CHARACTER_KIND, 3),
    TWINS(TYPE_SHORT, TYPE_UNSIGNED_SHORT, STANDARD_KIND, 4),
    TWINS(TYPE_INT, TYPE_UNSIGNED_INT, STANDARD_KIND, 5),
    TWINS(TYPE_LONG, TYPE_UNSIGNED_LONG, STANDARD_KIND, 6),
    TWINS(TYPE_LONG_LONG, TYPE_UNSIGNED_LONG_LONG, STANDARD_KIND, 7),
    TWINS(TYPE_INT128, TYPE_UNSIGNED_INT128, 0, 8),
    [TYPE_BIT_INT] = {.traits = INTEGER_KIND},
    [TYPE_FLOAT16] = {FLOATING_KIND, .rank = 9},
    [TYPE_FLOAT] = {FLOATING_KIND, .rank = 10},
    [TYPE_DOUBLE] = {FLOATING_KIND, .rank = 11},
    [TYPE_LONG_DOUBLE] = {FLOATING_KIND, .rank = 12},
    [TYPE_FLOAT128] = {FLOATING_KIND, .rank = 13},
    [TYPE_DECIMAL32] = {FLOATING_KIND | DECIMAL_KIND, .rank = 14},
    [TYPE_DECIMAL64] = {FLOATING_KIND | DECIMAL_KIND, .rank = 15},
    [TYPE_DECIMAL128] = {FLOATING_KIND | DECIMAL_KIND, .rank = 16},
    [TYPE_COMPLEX] = {.traits = COMPLEX_KIND},
    [TYPE_POINTER] = {.traits = POINTER_KIND},
};

// Each has the size and alignment that the target gives to `shape`.
static const struct {
    const char *name;
    CType shape;
} basics[TYPE_KIND_COUNT] = {
    [TYPE_ERROR] = {"<error>", C_CHAR},
    [TYPE_VOID] = {"void", C_CHAR},
    [TYPE_BOOL] = {"_Bool", C_CHAR},
    [TYPE_CHAR] = {"char", C_CHAR},
    [TYPE_SIGNED_CHAR] = {"signed char", C_CHAR},
    [TYPE_UNSIGNED_CHAR] = {"unsigned char", C_CHAR},
    [TYPE_SHORT] = {"short", C_SHORT},
    [TYPE_UNSIGNED_SHORT] = {"unsigned short", C_SHORT},
    [TYPE_INT] = {"int", C_INT},
    [TYPE_UNSIGNED_INT] = {"unsigned int", C_INT},
    [TYPE_LONG] = {"long", C_LONG},
    [TYPE_UNSIGNED_LONG] = {"unsigned long", C_LONG},
    [TYPE_LONG_LONG] = {"long long", C_LONG_LONG},
    [TYPE_UNSIGNED_LONG_LONG] = {"unsigned long long", C_LONG_LONG},
    [TYPE_INT128] = {"__int128", C_INT128},
    [TYPE_UNSIGNED_INT128] = {"unsigned __int128", C_INT128},
    [TYPE_FLOAT16] = {"_Float16", C_FLOAT16},
    [TYPE_FLOAT] = {"float", C_FLOAT},
    [TYPE_DOUBLE] = {"double", C_DOUBLE},
    [TYPE_LONG_DOUBLE] = {"long double", C_LONG_DOUBLE},
    [TYPE_FLOAT128] = {"_Float128", C_FLOAT128},
    [TYPE_DECIMAL32] = {"_Decimal32", C_DECIMAL32},
    [TYPE_DECIMAL64] = {"_Decimal64", C_DECIMAL64},
    [TYPE_DECIMAL128] = {"_Decimal128", C_DECIMAL128},
};

// From the narrowest up.
static const uint8_t signed_kinds[] = {
    [C_CHAR] = TYPE_SIGNED_CHAR, [C_SHORT] = TYPE_SHORT,         [C_INT] = TYPE_INT,
    [C_LONG] = TYPE_LONG,        [C_LONG_LONG] = TYPE_LONG_LONG, [C_INT128] = TYPE_INT128};

Type basic_types[TYPE_KIND_COUNT];
ChosenTypes chosen_types;

Type *chosen_integer(IntegerChoice choice) {
    return twin_of(&basic_types[signed_kinds[choice.type]], choice.is_unsigned);
}

void make_basic_types(void) {
    const Target *target = options.target;
    for (unsigned kind = 0; kind < TYPE_KIND_COUNT; kind++) {
        if (!basics[kind].name)
            continue;
        Type *type = &basic_types[kind];
        *type = (Type){.kind = kind, .canonical = type, .unqualified = type};
        type->size = target->shapes[basics[kind].shape].size;
        type->alignment = target->shapes[basics[kind].shape].alignment;
        type->is_unsigned = type_is(type, UNSIGNED_KIND);
        type->is_complete = kind != TYPE_VOID;
        type->width = kind == TYPE_BOOL ? 1 : is_integer(type) ? 8 * type->size : 0;
    }
    CHAR_TYPE->is_unsigned = options.unsigned_char;
    chosen_types = (ChosenTypes){.size = chosen_integer(target->size_type),
                                 .ptrdiff = chosen_integer(target->ptrdiff_type),
                                 .wchar = chosen_integer(target->wchar_type),
                                 .int64 = chosen_integer(target->int64_type)};
}

Type *integer_of_size(uint64_t size, bool is_unsigned) {
    for (size_t i = 0; size && i < COUNT_OF(signed_kinds); i++)
        if (basic_types[signed_kinds[i]].size == size)
            return twin_of(&basic_types[signed_kinds[i]], is_unsigned);
    return size == sizeof(Bits) ? bit_int_type(8 * size, is_unsigned, FLAVOUR_STANDARD) : NULL;
}

uint32_t preferred_alignment(const Type *type) {
    const Type *part = type;
    while (part->alignment == part->canonical->alignment && (is_array(part) || is_complex(part)))
        part = part->base;
    bool is_natural = is_real(part) && part->alignment == part->canonical->alignment;
    return is_natural && part->size == INT64_TYPE->size ? MAX(part->size, type->alignment)
                                                        : type->alignment;
}

FloatingFormat floating_format(const Type *type) {
    switch (type->kind) {
    case TYPE_FLOAT16: return FLOATING_BINARY16;
    case TYPE_FLOAT: return FLOATING_BINARY32;
    case TYPE_DOUBLE: return FLOATING_BINARY64;
    case TYPE_LONG_DOUBLE:
        return options.target->long_double_format == LONG_DOUBLE_EXTENDED80 ? FLOATING_EXTENDED
                                                                            : FLOATING_BINARY128;
    case TYPE_DECIMAL32: return FLOATING_DECIMAL32;
    case TYPE_DECIMAL64: return FLOATING_DECIMAL64;
    case TYPE_DECIMAL128: return FLOATING_DECIMAL128;
    default: return FLOATING_BINARY128;
    }
}

const char *basic_type_name(const Type *type) {
    if (type->flavour == FLAVOUR_STORAGE)
        return "__fp16";
    if (type->flavour == FLAVOUR_INTERCHANGE)
        return type->kind == TYPE_FLOAT ? "_Float32" : "_Float64";
    if (type->flavour == FLAVOUR_EXTENDED)
        return type->kind == TYPE_DOUBLE ? "_Float32x" : "_Float64x";
    return basics[type->kind].name;
}
