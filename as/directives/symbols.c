// Directives that define symbols or describe them.
#include "as/directives/directive.h"

// Room for local variables goes after whatever the program itself puts in .bss.
enum { LOCAL_COMMON_SUBSECTION = 1 };

typedef enum Definition { DEFINE_REPEATEDLY, DEFINE_ONCE, DEFINE_FORMULA } Definition;

static const struct {
    const char *name, *elf_name;
    uint8_t type;
} TYPES[] = {
    {"function", "STT_FUNC", STT_FUNC},   {"object", "STT_OBJECT", STT_OBJECT},
    {"notype", "STT_NOTYPE", STT_NOTYPE}, {"tls_object", "STT_TLS", STT_TLS},
    {"common", "STT_COMMON", STT_OBJECT}, {"gnu_indirect_function", "STT_GNU_IFUNC", STT_GNU_IFUNC},
};

// .globl name {"," name}
//
// A weak symbol stays weak if it is also declared global.
static void bind(Assembler *as, int binding) {
    do {
        Symbol *symbol = read_symbol(as);
        if (binding != STB_GLOBAL || symbol->binding == STB_LOCAL)
            symbol->binding = binding;
        symbol->is_declared_local = binding == STB_LOCAL;
        if (symbol->is_temporary && binding != STB_LOCAL)
            symbol_require(as, symbol);
    } while (accept(as, ',') && !at_statement_end(as));
}

// .hidden name {"," name}
static void set_visibility(Assembler *as, int visibility) {
    do
        read_symbol(as)->visibility = visibility;
    while (accept(as, ','));
}

// .type name [","] ["@" | "%"] name
static void set_type(Assembler *as) {
    Symbol *symbol = read_symbol(as);
    accept(as, ',');
    if (!accept(as, '@'))
        accept(as, '%');
    const char *at = as->at;
    Text name = read_name(as);
    if (text_is(name, "gnu_unique_object")) {
        symbol->type = STT_OBJECT;
        symbol->binding = STB_GNU_UNIQUE;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (text_is(name, TYPES[i].name) || text_is(name, TYPES[i].elf_name)) {
            if (symbol->type != STT_GNU_IFUNC || TYPES[i].type != STT_FUNC)
                symbol->type = TYPES[i].type;
            return;
        }
    }
    reject(as, at, "'%.*s' is not a type of symbol; the usual ones are @function and @object",
           TEXT_ARGUMENTS(name));
}

// .size name "," expression
static void set_size(Assembler *as) {
    Symbol *symbol = read_symbol(as);
    expect(as, ',');
    SymbolSize size = {symbol, parse_expression(as), as->statement};
    VECTOR_PUSH(as->symbols.sizes, size);
}

// The largest power of two that is no more than the size, within a limit.
static uint64_t natural_alignment(uint64_t size, uint64_t limit) {
    uint64_t alignment = 1;
    while (alignment < limit && 2 * alignment <= size)
        alignment *= 2;
    return alignment;
}

static void allot_locally(Assembler *as, Symbol *symbol, uint64_t size, uint64_t alignment,
                          const char *section_name) {
    Section *section = section_named(as, section_name);
    uint32_t subsection = section->subsection;
    section_enter_subsection(as, section, LOCAL_COMMON_SUBSECTION);
    section_align(as, section, (Filler){.amount.number = alignment, .pattern_size = 1});
    symbol_define_label(as, interned_text(&symbol->name), section_position(section));
    section_fill(as, section, size, 0, 1);
    section_enter_subsection(as, section, subsection);
    symbol->size = size;
}

// .comm name "," size ["," alignment]
static void declare_common(Assembler *as, bool is_local, uint16_t index, const char *section_name) {
    Symbol *symbol = read_symbol(as);
    expect(as, ',');
    uint64_t size = parse_constant_within(as, 0, INT64_MAX, "the size");
    uint64_t alignment =
        accept(as, ',') ? parse_constant_within(as, 0, LARGEST_ALIGNMENT, "the alignment") : 0;
    if (alignment && !is_power_of_two(alignment))
        reject(as, as->statement, "an alignment must be a power of two");
    if (symbol->type == STT_TLS)
        reject(as, as->statement, "a thread-local variable cannot be common; define it in .tbss");
    if (symbol->binding == STB_WEAK && !is_local)
        reject(as, as->statement, "'%s' cannot be both weak and common", symbol->name.text);
    symbol->type = STT_OBJECT;
    if (is_local && !alignment)
        alignment = natural_alignment(size, 8);
    if (is_local || symbol->is_declared_local) {
        allot_locally(as, symbol, size, alignment, section_name);
        return;
    }
    if (symbol->kind != SYMBOL_COMMON)
        symbol_to_define(as, interned_text(&symbol->name));
    if (!alignment) // the size, rounded up
        alignment = size ? natural_alignment(2 * size - 1, 16) : 1;
    symbol->kind = SYMBOL_COMMON;
    symbol->binding = STB_GLOBAL;
    symbol->common_index = index;
    symbol->size = MAX(symbol->size, size);
    symbol->value = MAX(symbol->value, alignment);
}

static void common(Assembler *as, int is_local) {
    declare_common(as, is_local, SHN_COMMON, ".bss");
}

void parse_common(Assembler *as, uint16_t index, const char *section_name) {
    declare_common(as, false, index, section_name);
}

// definition: register | expression
//
// The value is read before the name is taken over, so `count = count + 1` sees the old one.
static void define(Assembler *as, Text written, Definition definition) {
    if (text_is(written, ".")) {
        parse_origin(as);
        return;
    }
    Text name = interned_text(&symbol_named(as, written)->name);
    const void *alias = as->machine->parse_register(as);
    const char *formula = as->at;
    Value value = {0};
    as->depends_on_context = false;
    as->defines_formula = definition == DEFINE_FORMULA;
    if (!alias)
        value = parse_expression(as);
    as->defines_formula = false;
    Symbol *symbol =
        definition == DEFINE_REPEATEDLY ? symbol_to_redefine(as, name) : symbol_to_define(as, name);
    // As in GNU as, a formula that was used before its definition has one value for all its uses.
    if (definition == DEFINE_FORMULA && symbol->is_used)
        definition = DEFINE_ONCE;
    if (alias) {
        symbol->kind = SYMBOL_REGISTER;
        symbol->alias = alias;
        as->has_register_aliases = true;
    } else if (definition == DEFINE_FORMULA && as->depends_on_context) { // else it is one number
        symbol->kind = SYMBOL_FORMULA;
        symbol->formula = formula;
    } else {
        symbol_assign(as, symbol, value);
    }
}

// .set name "," definition
static void set(Assembler *as, int definition) {
    Text name = read_name(as);
    expect(as, ',');
    define(as, name, definition);
}

// assignment: ("=" | "==") definition
void parse_assignment(Assembler *as, Text name) {
    expect(as, '=');
    define(as, name, accept(as, '=') ? DEFINE_FORMULA : DEFINE_REPEATEDLY);
}

// .weakref alias "," target
//
// The target is weak if it is only ever used through the alias.
static void weak_reference(Assembler *as) {
    Symbol *alias = symbol_to_define(as, read_name(as));
    expect(as, ',');
    Symbol *target = symbol_named(as, read_name(as));
    alias->is_weak_reference = target->is_weakly_referenced = true;
    symbol_assign(as, alias, (Value){.plus = target});
}

// action: "local" | "hidden" | "remove"
static VersionAction parse_version_action(Assembler *as) {
    if (accept_word(as, "local"))
        return VERSION_LOCAL;
    if (accept_word(as, "hidden"))
        return VERSION_HIDDEN;
    if (accept_word(as, "remove"))
        return VERSION_REMOVE;
    expected(as, "local, hidden or remove");
}

// .symver name "," name "@" version ["," action]
static void version(Assembler *as) {
    SymbolVersion version = {.symbol = read_symbol(as), .at = as->statement};
    expect(as, ',');
    bool is_quoted = peek(as) == '"';
    Text name = read_name(as);
    if (!is_quoted) {
        while (*as->at == '@' || scan_is(*as->at, SCAN_NAME))
            as->at++;
        name.length = as->at - name.bytes;
    }
    version.name = arena_copy(&as->arena, name.bytes, name.length);
    if (!strchr(version.name, '@'))
        reject(as, as->statement, "'%s' needs a version, as in name@VERSION", version.name);
    if (accept(as, ','))
        version.action = parse_version_action(as);
    VECTOR_PUSH(as->symbols.versions, version);
}

const Directive SYMBOL_DIRECTIVES[] = {
    {".globl", .run_with = bind, STB_GLOBAL},
    {".global", .run_with = bind, STB_GLOBAL},
    {".weak", .run_with = bind, STB_WEAK},
    {".local", .run_with = bind, STB_LOCAL},
    {".hidden", .run_with = set_visibility, STV_HIDDEN},
    {".protected", .run_with = set_visibility, STV_PROTECTED},
    {".internal", .run_with = set_visibility, STV_INTERNAL},
    {".type", .run = set_type},
    {".size", .run = set_size},
    {".comm", .run_with = common, false},
    {".lcomm", .run_with = common, true},
    {".set", .run_with = set, DEFINE_REPEATEDLY},
    {".equ", .run_with = set, DEFINE_REPEATEDLY},
    {".equiv", .run_with = set, DEFINE_ONCE},
    {".eqv", .run_with = set, DEFINE_FORMULA},
    {".weakref", .run = weak_reference},
    {".symver", .run = version},
    {.name = ""},
};
