// The global offset table. Code that cannot know an address reads it from a word of the GOT, which
// the loader fills in. A call to such a function goes through the PLT instead: see plt.c.
#include "ld/sections/address.h"
#include "ld/synthetic/synthetic.h"

enum { EXECUTABLE_MODULE = 1 }; // the number that __tls_get_addr knows it by

// ---- What goes in each word

typedef struct GotFilling {
    uint64_t value;
    uint32_t type;    // of its dynamic relocation, if it needs one; `value` is then the addend
    bool is_symbolic; // the relocation names the symbol
} GotFilling;

static GotFilling fill_for_loader(GotContent content) {
    static const uint32_t types[] = {
        [GOT_ADDRESS] = R_X86_64_GLOB_DAT,       [GOT_MODULE] = R_X86_64_DTPMOD64,
        [GOT_MODULE_OFFSET] = R_X86_64_DTPOFF64, [GOT_THREAD_OFFSET] = R_X86_64_TPOFF64,
        [GOT_DESCRIPTOR] = R_X86_64_TLSDESC,     [GOT_EMPTY] = R_X86_64_NONE};
    return (GotFilling){0, types[content], true};
}

static GotFilling fill_word(const Link *link, GotWord word) {
    const Symbol *symbol = word.symbol;
    if (symbol && symbol->is_preemptible)
        return fill_for_loader(word.content);
    uint64_t address = symbol ? symbol->address : module_base(link);
    uint64_t in_module = address - link->tls_start;
    GotFilling filling = {0};
    switch (word.content) {
    case GOT_ADDRESS:
        filling.value = address;
        filling.type =
            is_position_independent(link) && !is_absolute(symbol) ? R_X86_64_RELATIVE : 0;
        break;
    case GOT_MODULE:
        filling.value = is_shared(link) ? 0 : EXECUTABLE_MODULE;
        filling.type = is_shared(link) ? R_X86_64_DTPMOD64 : 0;
        break;
    case GOT_MODULE_OFFSET: filling.value = in_module; break;
    case GOT_THREAD_OFFSET:
        filling.value = is_shared(link) ? in_module : address - link->thread_pointer;
        filling.type = is_shared(link) ? R_X86_64_TPOFF64 : 0;
        break;
    case GOT_DESCRIPTOR: filling = (GotFilling){in_module, R_X86_64_TLSDESC, false}; break;
    case GOT_EMPTY: break;
    }
    return filling;
}

// ---- Handing out slots

Slots *slots_of(Symbol *symbol) {
    if (!symbol->slots)
        symbol->slots = NEW(Slots);
    return symbol->slots;
}

static uint32_t add_word(Link *link, GotContent content, Symbol *symbol) {
    VECTOR_PUSH(link->tables.got, (GotWord){content, symbol});
    return link->tables.got.count - 1;
}

static uint32_t add_pair(Link *link, GotContent first, GotContent second, Symbol *symbol) {
    add_word(link, first, symbol);
    return add_word(link, second, symbol) - 1;
}

static void allocate_for_symbol(Link *link, Symbol *symbol, Symbols *indirect_functions) {
    unsigned needs = symbol->needs;
    if (!needs)
        return;
    Slots *slots = slots_of(symbol);
    if (needs & NEED_GOT)
        slots->got = add_word(link, GOT_ADDRESS, symbol);
    if (needs & NEED_TLS_OFFSET)
        slots->tls_offset = add_word(link, GOT_THREAD_OFFSET, symbol);
    if (needs & NEED_TLS_PAIR)
        slots->tls_pair = add_pair(link, GOT_MODULE, GOT_MODULE_OFFSET, symbol);
    if (needs & NEED_TLS_DESCRIPTOR)
        slots->tls_descriptor = add_pair(link, GOT_DESCRIPTOR, GOT_EMPTY, symbol);
    if (needs & NEED_COPY)
        VECTOR_PUSH(link->tables.copies, symbol);
    if (needs & NEED_PLT && symbol->is_preemptible)
        VECTOR_PUSH(link->tables.plt, symbol);
    else if (needs & NEED_PLT)
        VECTOR_PUSH(*indirect_functions, symbol);
}

// .rela.dyn holds the relative relocations first, which the loader does in a quick loop. In each
// half, the GOT's come before those of the objects.
static void size_dynamic_relocations(Link *link) {
    Tables *tables = &link->tables;
    uint64_t relative = 0, symbolic = tables->copies.count;
    for (size_t i = 0; i < tables->got.count; i++) {
        uint32_t type = fill_word(link, tables->got.items[i]).type;
        relative += type == R_X86_64_RELATIVE;
        symbolic += type && type != R_X86_64_RELATIVE;
    }
    tables->relative_count = ASSIGN_SHARES(link, relative_relocations, relative);
    uint64_t total = ASSIGN_SHARES(link, symbolic_relocations, tables->relative_count + symbolic);
    link->made.relocations->size = total * sizeof(Relocation);
}

static void size_tables(Link *link) {
    const Tables *tables = &link->tables;
    const Synthetic *made = &link->made;
    size_t calls = tables->plt.count;
    made->got->size = tables->got.count * WORD_SIZE;
    made->plt->size = calls ? (calls + 1) * PLT_ENTRY_SIZE : 0;
    made->plt_jumps->size = link->options.marked_plt ? calls * PLT_ENTRY_SIZE : 0;
    made->plt_relocations->size = calls * sizeof(Relocation);
    if (calls || tables->needs_got_base)
        made->got_plt->size = (RESERVED_GOT_PLT_WORDS + calls) * WORD_SIZE;
    size_dynamic_relocations(link);
}

void allocate_slots(Link *link) {
    if (is_relocatable(link))
        return;
    Tables *tables = &link->tables;
    Symbols indirect_functions = {0};
    for (size_t i = 0; i < link->globals.count; i++)
        allocate_for_symbol(link, link->globals.items[i], &indirect_functions);
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (uint32_t j = 0; file->has_local_needs && j < file->first_global; j++)
            allocate_for_symbol(link, file->symbols[j], &indirect_functions);
    }
    if (tables->needs_module_pair)
        tables->module_pair = add_pair(link, GOT_MODULE, GOT_MODULE_OFFSET, NULL);
    // These come last, because their resolvers run at once, and may call through the others.
    for (size_t i = 0; i < indirect_functions.count; i++)
        VECTOR_PUSH(tables->plt, indirect_functions.items[i]);
    for (size_t i = 0; i < tables->plt.count; i++)
        tables->plt.items[i]->slots->plt = i;
    allocate_copies(link);
    size_tables(link);
}

// ---- Writing

void put_dynamic_relocation(const Link *link, uint64_t index, Relocation relocation) {
    ((Relocation *)section_image(link, link->made.relocations))[index] = relocation;
}

static void write_got(const Link *link) {
    const Tables *tables = &link->tables;
    uint64_t next_relative = 0, next_symbolic = tables->relative_count;
    for (size_t i = 0; i < tables->got.count; i++) {
        GotWord word = tables->got.items[i];
        GotFilling filling = fill_word(link, word);
        store64(section_image(link, link->made.got) + i * WORD_SIZE, filling.value);
        if (!filling.type)
            continue;
        uint32_t symbol = filling.is_symbolic ? word.symbol->slots->dynamic : 0;
        put_dynamic_relocation(
            link, filling.type == R_X86_64_RELATIVE ? next_relative++ : next_symbolic++,
            (Relocation){got_address(link, i), filling.type, symbol, filling.value});
    }
    for (size_t i = 0; i < tables->copies.count; i++) {
        const Symbol *symbol = tables->copies.items[i];
        put_dynamic_relocation(
            link, next_symbolic++,
            (Relocation){symbol->address, R_X86_64_COPY, symbol->slots->dynamic, 0});
    }
}

void write_got_and_plt(Link *link) {
    const Synthetic *made = &link->made;
    write_got(link);
    if (made->got_plt->size && link->is_dynamic)
        store64(section_image(link, made->got_plt), section_address(made->dynamic));
    if (link->tables.plt.count)
        write_plt(link);
}
