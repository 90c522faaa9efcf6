// Structs, unions and enums: checking their members, laying them out, and finding a member.
#pragma once

#include "cc1/sema/attributes/attribute.h"

// `width` is NULL unless it is a bit-field. `alignment` is from _Alignas.
Member *new_member(Name *name, Type *type, Expr *width, uint32_t alignment,
                   const Attribute *attributes, Location location);

// Checks the members together, and gives each its place.
void define_record(Type *type, Member *members, const Attribute *attributes);

// The direct member that has this name or, being anonymous, contains it. NULL if there is none.
Member *find_member(Tag *tag, const Name *name);

// `written` is NULL for one more than `previous`, which is NULL for the first.
Symbol *declare_enumerator(Type *type, Name *name, Expr *written, const Symbol *previous,
                           Location location);
void define_enum(Type *type, const Attribute *attributes);
void set_enum_type(Type *type, const Type *underlying);

// layout.c

typedef struct LayoutRules {
    uint32_t least_alignment; // from an attribute
    uint32_t packing;         // the most that a member may be aligned, or 0
    bool is_microsoft;        // attribute ms_struct
} LayoutRules;

// On entry each member's `alignment` is what the user asked for, or 0.
void lay_out_record(Type *type, LayoutRules rules);
