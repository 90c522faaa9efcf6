// Initialisers (C17 6.7.9). The parser reports braces, designators and values as it meets them,
// and the builder follows along in the type with a stack of levels, one for each aggregate that
// is being filled. Nothing is stored for the parts that are not mentioned.
//
// C lets the inner braces be left out, so only the type can tell where a value goes:
//
//     struct { int a[2]; int b; int c; } s = {1, 2, 3, .a[0] = 4};
//
// The brace opens a level for the struct. 1 is no array, so the builder opens a level for `a` by
// itself. 2 fills that level, which then closes, and 3 goes to `b`. A designator starts again from
// the innermost written brace, and its value replaces the 1. What comes out is a flat list by
// offset, 0: 4, 4: 2, 8: 3, and `c` is zero because nothing mentions it.
#pragma once

#include "cc1/sema/ast.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"

typedef enum LevelKind {
    LEVEL_SINGLE, // has one place: the whole object, or a scalar in braces
    LEVEL_ARRAY,  // also a vector
    LEVEL_RECORD,
    LEVEL_IGNORED, // braces that belong to nothing, after a message
} LevelKind;

typedef struct InitializerLevel {
    LevelKind kind;
    bool is_braced;
    bool has_overflowed; // an excess element has been reported
    bool is_designated;
    Location first_elision; // of the first inner aggregate without braces, or 0
    uint64_t first_value;   // how many the builder had seen before this level
    Type *type;
    uint64_t offset;
    uint64_t index; // the next place in an array or a single level
    Member *member; // the next in a record, NULL when it is full; or what a single level holds
} InitializerLevel;

// [first ... last]. The last element is filled as usual, and then copied to the others.
typedef struct IndexRange {
    size_t first_item, braces;
    uint64_t copies, stride;
} IndexRange;

// Bits of the object that have been given a value, for the warning about doing so twice.
typedef struct InitializedSpan {
    uint64_t start, end;
    Location location;
    bool has_effects;
} InitializedSpan;

typedef struct InitializerBuilder {
    Type *type;
    Location location; // of the latest part
    bool is_static, is_constexpr;
    bool is_designating; // a designator has chosen the next place
    bool is_lost;        // a designator was wrong, so its value is ignored
    bool needs_sorting;
    VECTOR(InitializerLevel) levels;
    VECTOR(InitializerItem) items; // one without a value erases those before it
    VECTOR(IndexRange) ranges;     // that are open
    VECTOR(IndexRange) postponed;  // each has yet to copy its first item, and only that
    uint64_t postponed_copies;
    uint64_t run_length;        // how many of the latest items are numbers that lie end to end
    Buffer packed;              // the bytes of those that a long run has after the last item
    Map union_members;          // the member that each union holds so far
    size_t braces;              // that are open
    uint64_t reached_bit;       // the end of the furthest item
    uint64_t open_length;       // of the object, if it is an array without a length of its own
    const Type *flexible_array; // the flexible array member that was checked last, and its place
    uint64_t flexible_offset;
    uint64_t size;
    Expr *setup;

    // For warnings.
    uint64_t value_count;
    bool latest_is_zero, has_reported_braces, is_out_of_order;
    VECTOR(InitializedSpan) spans;
} InitializerBuilder;

void begin_initializer(InitializerBuilder *builder, Type *type, bool is_static, Location location);
void open_brace(InitializerBuilder *builder, Location location);
void close_brace(InitializerBuilder *builder);
void designate_member(InitializerBuilder *builder, const Name *name, Location location);
void designate_index(InitializerBuilder *builder, Expr *first, Expr *last); // `last` may be NULL
void add_value(InitializerBuilder *builder, Expr *value);

// An array without a length gets one: `*type` is the object's type in the end.
Initializer *finish_initializer(InitializerBuilder *builder, Type **type);

// A short cut for an automatic scalar without braces.
Initializer *scalar_initializer(Type *type, Expr *value);

Expr *build_compound_literal(Type *type, Initializer *initializer, bool is_static,
                             Location location);
Expr *build_union_value(Type *type, Member *member, Expr *value);

// initializer_items.c

static inline uint64_t first_bit(const InitializerItem *item) {
    return 8 * item->offset + (item->bit_field ? item->bit_field->bit_offset : 0);
}

static inline uint64_t end_bit(const InitializerItem *item) {
    return first_bit(item) +
           (item->bit_field ? item->bit_field->bit_width : 8 * item->size * item->count);
}

// Adds an item whose value has been converted. For a static object it must be constant.
void store_item(InitializerBuilder *builder, InitializerItem item);
void erase_items(InitializerBuilder *builder, uint64_t offset, uint64_t size);
void repeat_items(InitializerBuilder *builder, IndexRange range);

// Makes an item of the packed bytes, if there are any.
void end_run(InitializerBuilder *builder);

// Sorts the items, and cuts away what later ones override.
void settle_items(InitializerBuilder *builder);

// known_values.c

// Keeps the value of a const object, so that other initialisers may use it.
void remember_value(Symbol *symbol, Initializer *initializer);
