// Making symbols, which last as long as the compiler runs, and what follows from their linkage.
#include "cc1/ir/symbol.h"

#include "lib/base/arena.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"

IrSymbols ir_symbols;
static Arena symbol_arena;
static Map named_symbols;
static Map link_names; // of the runtime functions that have been renamed

// The back end's, which may be on a thread of its own.
static struct {
    Arena arena;
    IrSymbols stand_ins;
    uint32_t label_count;
} late;

static _Thread_local bool uses_stand_ins;

static IrSymbol *make_symbol(Arena *arena, Text name, IrLinkage linkage) {
    IrSymbol *symbol = ARENA_NEW(arena, IrSymbol);
    symbol->name = arena_copy(arena, name.bytes, name.length);
    symbol->linkage = linkage;
    return symbol;
}

IrSymbol *ir_new_symbol(Text name, IrLinkage linkage) {
    assert(!uses_stand_ins);
    IrSymbol *symbol = make_symbol(&symbol_arena, name, linkage);
    symbol->index = ir_symbols.count;
    VECTOR_PUSH(ir_symbols, symbol);
    return symbol;
}

typedef char LabelRoom[IR_LONGEST_PREFIX + NUMBER_ROOM];

static Text spell_label(LabelRoom room, const char *prefix, uint32_t number) {
    assert(strlen(prefix) < IR_LONGEST_PREFIX);
    return (Text){room, write_unsigned(stpcpy(room, prefix), number) - room};
}

IrSymbol *ir_new_private_symbol(const char *prefix) {
    static uint32_t serial;
    LabelRoom room;
    IrSymbol *symbol = ir_new_symbol(spell_label(room, prefix, serial++), LINK_PRIVATE);
    symbol->is_defined = true;
    return symbol;
}

IrSymbol *ir_new_late_label(const char *prefix) {
    LabelRoom room;
    IrSymbol *symbol =
        make_symbol(&late.arena, spell_label(room, prefix, late.label_count++), LINK_PRIVATE);
    symbol->is_defined = true;
    return symbol;
}

IrSymbol *ir_named_symbol(const char *name) {
    IrSymbol *symbol = map_get(&named_symbols, text_of(name));
    if (!symbol) {
        symbol = ir_new_symbol(text_of(name), LINK_GLOBAL);
        map_put(&named_symbols, text_of(symbol->name), symbol);
    }
    return symbol;
}

bool ir_rename_symbol(IrSymbol *symbol, const char *name) {
    if (map_get(&named_symbols, text_of(name)))
        return false;
    map_put(&named_symbols, text_of(symbol->name), NULL);
    symbol->name = arena_copy(&symbol_arena, name, strlen(name));
    map_put(&named_symbols, text_of(symbol->name), symbol);
    return true;
}

void ir_rename_runtime_function(const char *name, const char *link_name) {
    map_put(&link_names, text_of(name), (void *)link_name);
}

const char *ir_runtime_name(const char *name) {
    const char *link_name = map_get(&link_names, text_of(name));
    return link_name ? link_name : name;
}

void ir_use_stand_ins(bool is_on) {
    uses_stand_ins = is_on;
}

// There are only a few. As a stand-in is not defined, it is reached in a way that is always right.
static IrSymbol *stand_in_for(const char *name) {
    for (size_t i = 0; i < late.stand_ins.count; i++)
        if (string_equal(late.stand_ins.items[i]->name, name))
            return late.stand_ins.items[i];
    VECTOR_PUSH(late.stand_ins, make_symbol(&late.arena, text_of(name), LINK_GLOBAL));
    return VECTOR_LAST(late.stand_ins);
}

void ir_credit_stand_ins(void) {
    for (size_t i = 0; i < late.stand_ins.count; i++)
        if (late.stand_ins.items[i]->is_referenced)
            ir_named_symbol(late.stand_ins.items[i]->name)->is_referenced = true;
    late.stand_ins.count = 0;
}

IrSymbol *ir_runtime_function(const char *name) {
    IrSymbol *symbol = uses_stand_ins ? stand_in_for(name) : ir_named_symbol(ir_runtime_name(name));
    if (!symbol->is_defined && symbol->linkage == LINK_GLOBAL)
        symbol->is_function = true;
    return symbol;
}

bool ir_symbol_is_near(const IrSymbol *symbol) {
    if (symbol->is_ifunc || symbol->is_weak_reference)
        return false;
    if (ir_symbol_is_internal(symbol))
        return true;
    if (symbol->linkage == LINK_WEAK && !symbol->is_defined) // may be absent, at address 0
        return false;
    if (symbol->visibility != VISIBILITY_DEFAULT)
        return true;
    if (options.code_model == CODE_PIC) // another module's definition may take its place
        return false;
    // The linker copies a shared library's variable into the executable that uses it. Only x86's
    // does so for one that may be loaded anywhere.
    bool is_copied = options.code_model == CODE_FIXED || target_is_x86(options.target);
    return symbol->is_defined || (is_copied && !symbol->is_function && !symbol->is_thread_local);
}

// The loader must write an address, even into a constant, unless the program's place is fixed.
bool ir_data_is_writable(const IrData *data) {
    for (size_t i = 0; options.code_model != CODE_FIXED && i < data->piece_count; i++)
        if (data->pieces[i].kind == PIECE_ADDRESS)
            return true;
    return !data->symbol->is_constant;
}

IrSymbol *ir_runtime_object(const char *name) {
    IrSymbol *symbol = ir_runtime_function(name);
    symbol->is_function = false;
    return symbol;
}
