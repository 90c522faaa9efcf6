// The program's objects, as its debug information describes them.
#pragma once

#include "lib/runtime/checks/report/debug.h"

// The frame whose variables are being looked at.
typedef struct Viewpoint {
    const Frame *frame;
    uintptr_t frame_address;
    uint64_t address; // of its code, as the module's tables have it
} Viewpoint;

typedef struct Object {
    DebugEntry type; // without typedefs and qualifiers; its tag is 0 if there is no object
    uintptr_t address;
    unsigned bit_offset, bit_count; // if it is a bit-field
} Object;

// ---- objects.c. Each gives no object if it cannot be sure of the right one.

Object variable_object(const Viewpoint *view, const DebugEntry *variable);
Object member_object(const Object *record, const DebugEntry *member);
Object member_named(const Object *record, Text name);
Object element_of(const Viewpoint *view, const Object *whole, int64_t index); // or a pointer

// The type that an entry refers to, without typedefs and qualifiers.
DebugEntry plain_type_of(const DebugEntry *entry);

// 0 if it is not known.
uint64_t element_count(const Viewpoint *view, const DebugEntry *array);

typedef enum Reading { READ_WELL, READ_UNSET, READ_FORBIDDEN } Reading;

Reading read_bytes(void *to, uintptr_t address, size_t size);

// An integer, enum or pointer of up to 64 bits.
Reading read_integer(const Object *object, int64_t *value);
bool is_signed_type(const DebugEntry *type);
bool is_integer_type(const DebugEntry *type);

// ---- values.c

void print_object(const Viewpoint *view, const Object *object);
