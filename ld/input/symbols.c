// Finding the Symbol for a name is the slow part of resolution and does not depend on order, so
// threads do it together, in a table without locks. Choosing among definitions depends on order
// and is quick, so one thread does that afterwards, in resolve.c.
#include "ld/input/symbols.h"

#include <ctype.h>

enum { SMALLEST_TABLE = 1024 };

// ---- The table

void reserve_symbols(SymbolTable *table, size_t more) {
    size_t needed = (table->count + more) * 4 / 3 + 1;
    if (needed <= table->capacity)
        return;
    size_t capacity = MAX(4 * table->capacity, SMALLEST_TABLE);
    while (capacity < needed)
        capacity *= 2;
    _Atomic(Symbol *) *slots = permanent(capacity, sizeof *slots);
    for (size_t old = 0; old < table->capacity; old++) {
        Symbol *symbol = table->slots[old];
        if (!symbol)
            continue;
        size_t i = global_of(symbol)->hash & (capacity - 1);
        while (slots[i])
            i = (i + 1) & (capacity - 1);
        atomic_store_explicit(&slots[i], symbol, memory_order_relaxed);
    }
    table->slots = slots;
    table->capacity = capacity;
}

static bool is_called(const Symbol *symbol, Text name, uint32_t hash) {
    return global_of(symbol)->hash == hash && text_equal(symbol_name(symbol), name);
}

static Symbol *intern_hashed(SymbolTable *table, Text name, uint32_t hash, size_t *added) {
    Symbol *fresh = NULL;
    for (size_t i = hash;; i++) {
        _Atomic(Symbol *) *slot = &table->slots[i & (table->capacity - 1)];
        Symbol *symbol = *slot;
        if (!symbol) {
            fresh = fresh ? fresh : &NEW(Global)->symbol;
            fresh->name = name.bytes;
            fresh->name_length = name.length;
            global_of(fresh)->hash = hash;
            fresh->binding = STB_GLOBAL;
            if (atomic_compare_exchange_strong(slot, &symbol, fresh)) {
                ++*added;
                return fresh;
            }
        }
        if (is_called(symbol, name, hash))
            return symbol;
    }
}

Symbol *intern_reserved(SymbolTable *table, Text name, size_t *added) {
    return intern_hashed(table, name, text_hash(name), added);
}

// A look-up waits for memory three times: for the slot, the symbol and its name. Taking a batch
// through each step together lets those waits overlap.
static void prefetch_batch(const SymbolTable *table, const Text *names, size_t count,
                           uint32_t *hashes) {
    const Symbol *symbols[BATCH_SIZE];
    size_t mask = table->capacity - 1;
    for (size_t i = 0; i < count; i++) {
        hashes[i] = text_hash(names[i]);
        __builtin_prefetch(&table->slots[hashes[i] & mask]);
    }
    for (size_t i = 0; i < count; i++) {
        symbols[i] = table->slots[hashes[i] & mask];
        if (symbols[i]) {
            __builtin_prefetch(&symbols[i]->name);
            __builtin_prefetch(&global_of(symbols[i])->hash);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (symbols[i])
            __builtin_prefetch(symbols[i]->name);
}

void intern_batch(SymbolTable *table, const Text *names, size_t count, Symbol **symbols,
                  size_t *added) {
    uint32_t hashes[BATCH_SIZE];
    prefetch_batch(table, names, count, hashes);
    for (size_t i = 0; i < count; i++)
        symbols[i] = intern_hashed(table, names[i], hashes[i], added);
}

Symbol *intern_symbol(Link *link, Text name) {
    reserve_symbols(&link->table, 1);
    size_t added = 0;
    Symbol *symbol = intern_reserved(&link->table, name, &added);
    link->table.count += added;
    return symbol;
}

static Symbol *find_hashed(const SymbolTable *table, Text name, uint32_t hash) {
    for (size_t i = hash;; i++) {
        Symbol *symbol = table->slots[i & (table->capacity - 1)];
        if (!symbol || is_called(symbol, name, hash))
            return symbol;
    }
}

Symbol *find_symbol(const Link *link, Text name) {
    return link->table.capacity ? find_hashed(&link->table, name, text_hash(name)) : NULL;
}

void find_batch(const SymbolTable *table, const Text *names, size_t count, Symbol **symbols) {
    uint32_t hashes[BATCH_SIZE];
    prefetch_batch(table, names, count, hashes);
    for (size_t i = 0; i < count; i++)
        symbols[i] = find_hashed(table, names[i], hashes[i]);
}

Text filing_name(const char *name) {
    const char *end = strchrnul(name, '@');
    return *end && end[1] != '@' ? text_of(name) : (Text){name, end - name};
}

// ---- References

void list_symbol(Link *link, Symbol *symbol) {
    if (symbol->is_listed)
        return;
    symbol->is_listed = true;
    VECTOR_PUSH(link->globals, symbol);
}

void add_reference(Link *link, Symbol *symbol, bool is_weak) {
    if (is_weak ? symbol->is_referenced : symbol->is_required)
        return;
    list_symbol(link, symbol);
    symbol->is_referenced = true;
    symbol->is_required = !is_weak;
    if (!is_defined_here(symbol))
        VECTOR_PUSH(link->wanted, symbol);
}

static void redirect(Link *link, const char *from, const char *to) {
    intern_symbol(link, text_of(from))->is_redirected = true;
    map_put(&link->redirections, text_of(from), intern_symbol(link, text_of(to)));
}

static void add_references(Link *link, const Strings *names) {
    for (size_t i = 0; i < names->count; i++)
        add_reference(link, intern_symbol(link, text_of(names->items[i])), false);
}

void set_entry(Link *link, const char *name) {
    link->entry = intern_symbol(link, text_of(name));
    if (!isdigit((unsigned char)*name)) // which would be an address
        add_reference(link, link->entry, false);
}

void add_option_symbols(Link *link) {
    const Options *options = &link->options;
    for (size_t i = 0; i < options->traced_symbols.count; i++)
        intern_symbol(link, text_of(options->traced_symbols.items[i]))->is_traced = true;
    for (size_t i = 0; i < options->excused.count; i++)
        intern_symbol(link, text_of(options->excused.items[i]))->may_be_missing = true;
    for (size_t i = 0; i < options->wrapped.count; i++) {
        const char *name = options->wrapped.items[i];
        redirect(link, name, format_string("__wrap_%s", name));
        redirect(link, format_string("__real_%s", name), name);
    }
    add_references(link, &options->undefined);
    add_references(link, &options->required);
    if (options->entry)
        set_entry(link, options->entry);
}

void define_internally(Link *link, Symbol *symbol, InputSection *section, uint64_t value) {
    list_symbol(link, symbol);
    symbol->kind = SYMBOL_DEFINED;
    symbol->binding = STB_GLOBAL;
    symbol->type = STT_NOTYPE;
    symbol->file = link->internal;
    symbol->section = section;
    symbol->value = value;
    symbol->size = 0;
    symbol->version = 0;
}
