// The classification of section 3.2.3 of the x86-64 psABI.
//
// An object of up to 16 bytes is cut into two "eightbytes". Each scalar in it gives a class to the
// eightbytes that it touches, and the classes that meet in one eightbyte are merged. The merged
// class then says which kind of register carries those bytes.
#include "cc1/x86/abi.h"

#include "cc1/x86/registers.h"

enum { EIGHTBYTE = 8, LARGEST_IN_REGISTERS = 2 * EIGHTBYTE };

typedef enum Class {
    CLASS_NONE, // padding
    CLASS_INTEGER,
    CLASS_SSE,
    CLASS_SSE_UPPER,
    CLASS_X87,
    CLASS_X87_UPPER,
    CLASS_MEMORY,
} Class;

static void merge(Class *merged, Class added) {
    if (*merged == CLASS_NONE || *merged == added)
        *merged = added;
    else if (*merged == CLASS_MEMORY || added == CLASS_MEMORY)
        *merged = CLASS_MEMORY;
    else if (*merged == CLASS_INTEGER || added == CLASS_INTEGER)
        *merged = CLASS_INTEGER;
    else if (*merged >= CLASS_X87 || added >= CLASS_X87)
        *merged = CLASS_MEMORY;
    else
        *merged = CLASS_SSE;
}

static void classify_scalar(Class classes[2], const Type *type, uint64_t offset) {
    Class low = CLASS_INTEGER, high = CLASS_INTEGER;
    if (type->kind == TYPE_LONG_DOUBLE) {
        low = CLASS_X87;
        high = CLASS_X87_UPPER;
    } else if (is_vector(type) && type->length == 1 && is_floating(type->base)) {
        low = high = CLASS_MEMORY;
    } else if (is_floating(type) || (is_vector(type) && type->size >= EIGHTBYTE)) {
        low = CLASS_SSE;
        high = CLASS_SSE_UPPER;
    }
    merge(&classes[offset / EIGHTBYTE], offset % type->size ? CLASS_MEMORY : low);
    if (type->size > EIGHTBYTE)
        merge(&classes[1], high);
}

static void classify_object(Class classes[2], const Type *type, uint64_t offset);

static void classify_members(Class classes[2], const Type *type, uint64_t offset) {
    for (const Member *member = type->tag->members; member; member = member->next) {
        uint64_t start = offset + member->offset;
        if (!member->is_bit_field) {
            classify_object(classes, member->type, start);
        } else if (member->bit_width) {
            uint64_t last = start + (member->bit_offset + member->bit_width - 1) / 8;
            merge(&classes[start / EIGHTBYTE], CLASS_INTEGER);
            merge(&classes[last / EIGHTBYTE], CLASS_INTEGER);
        }
    }
}

static void classify_object(Class classes[2], const Type *type, uint64_t offset) {
    if (!type->size)
        return;
    if (is_record(type)) {
        classify_members(classes, type, offset);
    } else if (is_array(type) || is_complex(type)) {
        for (uint64_t at = 0; at < type->size; at += type->base->size)
            classify_object(classes, type->base, offset + at);
    } else {
        classify_scalar(classes, type, offset);
    }
}

static void add_part(Passing *passing, IrType type, unsigned offset, unsigned size) {
    passing->parts[passing->count++] = (RegisterPart){type, offset, size};
    passing->integer_count += ir_is_integer(type);
    passing->sse_count += !ir_is_integer(type) && type != IR_F80;
}

static void add_eightbyte(Passing *passing, Class class, unsigned offset, uint64_t object_size) {
    unsigned size = MIN(object_size - offset, EIGHTBYTE);
    if (class == CLASS_INTEGER)
        add_part(passing, size > 4 ? IR_I64 : IR_I32, offset, size);
    else if (class != CLASS_NONE && size == EIGHTBYTE)
        add_part(passing, IR_F64, offset, size);
    else if (class != CLASS_NONE)
        add_part(passing, IR_F32, offset, sizeof(float));
}

Passing classify_result(const Type *type) {
    Passing passing = {0};
    if (is_void(type))
        return passing;
    if (is_pointer(type) || (is_integer(type) && type->size <= EIGHTBYTE)) { // the common case
        add_eightbyte(&passing, CLASS_INTEGER, 0, type->size);
        return passing;
    }
    if (is_complex(type) && type->base->kind == TYPE_LONG_DOUBLE) {
        add_part(&passing, IR_F80, 0, type->base->size);
        add_part(&passing, IR_F80, type->base->size, type->base->size);
        return passing;
    }
    if (type->size > LARGEST_IN_REGISTERS || type->has_variable_size)
        return (Passing){.kind = PASS_IN_MEMORY};

    Class classes[2] = {CLASS_NONE, CLASS_NONE};
    classify_object(classes, type, 0);
    if (classes[0] == CLASS_X87 && classes[1] == CLASS_X87_UPPER) {
        add_part(&passing, IR_F80, 0, LARGEST_IN_REGISTERS);
    } else if (classes[0] >= CLASS_X87 || classes[1] >= CLASS_X87) {
        passing.kind = PASS_IN_MEMORY;
    } else if (classes[0] == CLASS_SSE && classes[1] == CLASS_SSE_UPPER) {
        add_part(&passing, IR_V128, 0, LARGEST_IN_REGISTERS);
    } else {
        add_eightbyte(&passing, classes[0], 0, type->size);
        add_eightbyte(&passing, classes[1], EIGHTBYTE, type->size);
    }
    return passing;
}

Passing classify_argument(const Type *type, RegisterUse *use) {
    if (type->has_variable_size)
        return (Passing){.kind = PASS_BY_REFERENCE};
    Passing passing = classify_result(type);
    unsigned integer_count = use->integer_count + passing.integer_count;
    unsigned sse_count = use->sse_count + passing.sse_count;
    if (passing.parts[0].type == IR_F80 || integer_count > INTEGER_ARGUMENT_REGISTERS ||
        sse_count > SSE_ARGUMENT_REGISTERS)
        return (Passing){.kind = PASS_IN_MEMORY};
    *use = (RegisterUse){integer_count, sse_count};
    return passing;
}

// Alignment that a typedef adds does not count.
uint32_t stack_argument_alignment(const Type *type) {
    return MAX(type->canonical->alignment, EIGHTBYTE);
}
