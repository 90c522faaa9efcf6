// Declaring names: storage, linkage, and the agreement of each declaration with those before it
// (C17 6.2.2, 6.7 and 6.9).
#pragma once

#include "cc1/sema/attributes/attribute.h"

typedef enum Storage {
    STORAGE_NONE,
    STORAGE_TYPEDEF,
    STORAGE_EXTERN,
    STORAGE_STATIC,
    STORAGE_AUTO,
    STORAGE_REGISTER,
} Storage;

// What the specifiers of a declaration say, apart from the type.
typedef struct Properties {
    Storage storage;
    uint32_t alignment; // from _Alignas
    bool has_alignas;
    bool is_thread_local, is_constexpr, is_inline, is_no_return;
    bool is_in_system_header;
} Properties;

typedef struct Declaration {
    Name *name;
    Location location;
    Type *type;
    Properties properties;
    const Attribute *attributes;
    const char *assembler_name;
    bool is_definition; // an initialiser or a body follows
} Declaration;

// Binds the name in the current scope. After an error the symbol has the error type.
Symbol *declare(const Declaration *declaration);
Symbol *declare_parameter(const Declaration *declaration);
Type *adjust_parameter_type(Type *type);

// Binds a symbol without linkage, which must be the first of its name in this scope.
void bind_unique_symbol(Symbol *symbol);

// For a call of an undeclared name.
void declare_implicitly(Name *name, Location location);

// Reports the name, and makes it a typedef of the error type so that it is reported only once.
void declare_unknown_type(Name *name, Location location);

// An external function that the compiler itself calls.
Symbol *declare_runtime_function(const char *name, Type *type);

// After its initialiser, or where that would be: the object's type must now be complete.
void complete_object(Symbol *symbol, Initializer *initializer);

// At the end of the file: finds the target of each alias, which then counts as used.
void resolve_aliases(void);

// Whether `inline` means what it did in GNU C89.
bool has_gnu_inline_rules(const Symbol *function);

// Whether the body of this inline function defines no symbol, going by the declarations so far.
bool is_inline_only(const Symbol *function);

// The alignment, or 0 after reporting that it is too small for the type.
uint32_t check_alignas(uint32_t alignment, const Type *type, Location location);

// derive.c: the types that declarators make, with their constraints. `name` may be NULL.

// `length` is NULL for [] and for [*], which `is_unspecified` tells apart.
Type *derive_array(Type *element, Expr *length, bool is_unspecified, const Name *name,
                   Location location);
Type *check_result_type(Type *result, const Name *name, Location location);
Type *check_type_depth(Type *type, Location location);
Type *qualify(Type *type, unsigned qualifiers, Location location);
