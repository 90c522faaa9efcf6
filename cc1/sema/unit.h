// What the front end knows at this point of the file: the names in scope, the function being
// defined, and where its memory comes from.
#pragma once

#include "cc1/sema/ast.h"
#include "cc1/sema/messages/report.h"
#include "lib/base/map.h"

// What a name means in one scope. Leaving the scope uncovers `shadowed`.
typedef struct Binding {
    Name *name;
    Symbol *symbol; // NULL for a tag
    Type *type;     // of a tag; or of a symbol with linkage, as a block has declared it
    struct Binding *shadowed;
    struct Binding *earlier; // on the stack of those that are not at file scope
    uint32_t depth;
} Binding;

typedef struct SymbolList {
    Symbol *first, *last;
} SymbolList;

// A symbol that a function uses, if that function is itself used.
typedef struct Use {
    Symbol *symbol;
    struct Use *next;
} Use;

typedef struct Unit {
    Arena lasting; // types, and symbols other than locals
    Arena passing; // emptied after each declaration at file scope
    Arena *tree;   // for nodes and locals: `passing`, or `lasting` for a function that is held back
    Interner names;

    Binding *bindings;
    uint32_t depth;                     // of scopes; 0 is the file's
    SymbolList locals;                  // of the innermost block or parameter list
    SymbolList linked;                  // every symbol with linkage
    LocalStatic *statics, *last_static; // met since the start of this declaration at file scope

    struct FunctionState *function;    // NULL outside a function's body
    unsigned level;                    // how many others enclose that function
    const Settings *settings;          // that function's, or else the file's
    Use **held_uses;                   // where uses are listed while a function is held back
    VECTOR(Symbol *) wanted;           // functions that were held back and have now been used
    VECTOR(Symbol *) unevaluated_uses; // in the operands such as sizeof's that enclose this point
    VECTOR(Symbol *) renamed; // given an asm name after lowering had met them; it empties this
    Expr *pending_sizes;      // assignments to the hidden variables of the latest types

    unsigned writes; // assignments, ++ and -- since the latest full expression

    uint32_t records_defined;
    Map type_answers;        // kept by compatible.c
    bool has_packed_members; // in any struct so far
    bool is_in_parameters;
    bool is_in_static_initializer;
    unsigned unevaluated; // how many operands such as sizeof's enclose this point
    unsigned extensions;  // how many __extension__ keywords do
    unsigned dead_arms;   // how many arms that a constant condition rules out do

    // Set by pragmas.
    uint32_t packing;   // 0 for none
    bool is_big_endian; // scalar_storage_order
    bool has_visibility;
    Visibility visibility;
    Strings pragma_options;    // of GCC optimize and GCC target
    bool knows_intrinsics;     // the message in <mini_intrinsics.h>
    bool accesses_environment; // STDC FENV_ACCESS, at file scope
} Unit;

extern Unit unit;

#define NEW_LASTING(Type) ARENA_NEW(&unit.lasting, Type)
#define NEW_IN_TREE(Type) ARENA_NEW(unit.tree, Type)

// Prepares the types and the names that are built in.
void unit_begin(void);

enum { EXPECTED_NAMES = 2048 };

// Sixteen bytes can be read from `text`, however short it is.
static inline Name *intern_name(Interner *names, Text text) {
    enum { HEAD_SIZE = 16 };
    static const char masks[2 * HEAD_SIZE] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                              -1, -1, -1, -1, -1, -1, -1, -1};
    const char *mask = masks + HEAD_SIZE - MIN(text.length, HEAD_SIZE);
    uint64_t first = load64(text.bytes) & load64(mask),
             second = load64(text.bytes + 8) & load64(mask + 8);
    bool is_long = text.length > HEAD_SIZE;
    uint32_t hash = is_long ? text_hash(text) : hash_mix(hash_mix(0, first), second);
    Name *name;
    for (size_t i = hash; (name = (Name *)names->slots[i & (names->capacity - 1)]); i++)
        if (name->head[0] == first && name->head[1] == second && name->spelling.hash == hash &&
            name->spelling.length == text.length &&
            (!is_long || memcmp(name_text(name), text.bytes, text.length) == 0))
            return name;
    name = (Name *)interner_add(names, text, hash);
    name->head[0] = first;
    name->head[1] = second;
    name->number = names->count;
    return name;
}

Name *name_of(const char *text);

static inline bool is_at_least(StandardYear year) {
    return options.dialect.year >= year;
}

static inline bool may_run(void) {
    return !unit.unevaluated && !unit.dead_arms;
}

// Under FENV_ACCESS, how a number is rounded is known only when the program runs.
static inline bool may_fold(const Type *result) {
    return settings_allow(unit.settings, MAY_IGNORE_ENVIRONMENT) || !is_floating(result) ||
           unit.is_in_static_initializer;
}

// And under -frounding-math, if the work since floating_begin had to round.
static inline bool may_keep_folded(const Type *result) {
    return !is_floating(result) || unit.is_in_static_initializer ||
           !is_rounded_by_program(unit.settings);
}

// Scopes of names.

static inline void open_scope(void) {
    unit.depth++;
}

void close_scope(void);
Binding *bind_symbol(Symbol *symbol);
void bind_tag(Type *type);
void bind_at_file_scope(Symbol *symbol); // of a name that now means nothing

// Brings back the names of a parameter list, as the function's body begins. `last` is the latest.
void rebind(const Binding *last, size_t count);

static inline bool is_in_this_scope(const Binding *binding) {
    return binding && binding->depth == unit.depth;
}

static inline bool is_typedef_name(const Name *name) {
    return name->ordinary && name->ordinary->symbol->kind == SYMBOL_TYPEDEF;
}

// Symbols.

Symbol *new_symbol(SymbolKind kind, Name *name, Type *type, Location location);
void append_symbol(SymbolList *list, Symbol *symbol);
Symbol *new_hidden_variable(Type *type, Location location); // a hidden local of the current block
SymbolDetails *edit_details(Symbol *symbol);
void add_static(Symbol *symbol, Initializer *initializer);
void note_use(Symbol *symbol);
void want_if_held(Symbol *symbol); // puts an inline function that was held back on unit.wanted

// Around an operand such as sizeof's, whose names do not count as used. Only at its end is it
// known whether a variable length makes it run after all. The first gives the second its `mark`.
size_t begin_unevaluated(void);
void end_unevaluated(size_t mark, bool runs_after_all);

// messages/report.c: these speak under -pedantic, and outside __extension__.
COLD PRINTF_LIKE(2) void pedantic_at(Location location, const char *format, ...);

// "ISO C does not allow `what`", or the same for a standard older than `year`.
COLD void note_extension(Location location, const char *what);
COLD void report_newer_feature(StandardYear year, Location location, const char *what);

static inline void note_feature(StandardYear year, Location location, const char *what) {
    if (!is_at_least(year))
        report_newer_feature(year, location, what);
}

// This one has an option of its own, as many programs are C89 in all else.
void note_long_long(Location location);
