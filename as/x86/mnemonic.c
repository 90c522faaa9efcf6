// From a spelling to its forms. The rows that answer to "vcvtsi2sdq", say, are those of that very
// name, those of the name without its v, and those of either without its size suffix.
#include "as/x86/form.h"

#include "lib/base/map.h"

enum { SLOT_BITS = 13, ROW_BITS = 12 };

// Most files need only the common tables, which come first. The others are indexed when a name
// starts with v, or is not found.
const Row *const ROW_TABLES[] = {INTEGER_ROWS, SYSTEM_ROWS, X87_ROWS, SSE_ROWS,  BIT_ROWS, AVX_ROWS,
                                 AVX512_ROWS,  HALF_ROWS,   XOP_ROWS, RARE_ROWS, NULL};

// A hash table. A used slot holds a table's number plus one, above the row's index. Rows of one
// name are met in the order in which they were added, which is the order of the table.
static uint16_t *slots; // in the heap, where its pages are already present

// The name is padded with zeros to the width of a row's.
static size_t first_slot(const char *name) {
    return hash_mix(load64(name), load64(name + 8) * 31) * 0xff51afd7ed558ccdU >> (64 - SLOT_BITS);
}

static size_t next_slot(size_t slot) {
    return (slot + 1) % (1 << SLOT_BITS);
}

static void index_tables(unsigned count) {
    static unsigned table;
    if (!slots)
        slots = allocate_zeroed(1 << SLOT_BITS, sizeof *slots);
    for (; table < count; table++) {
        for (unsigned index = 0; ROW_TABLES[table][index].name[0]; index++) {
            size_t slot = first_slot(ROW_TABLES[table][index].name);
            while (slots[slot])
                slot = next_slot(slot);
            slots[slot] = (table + 1) << ROW_BITS | index;
        }
    }
}

static void add_rows(Forms *forms, Text name, Language language, bool is_avx) {
    char padded[LONGEST_MNEMONIC + 1] = "";
    if (name.length > LONGEST_MNEMONIC)
        return;
    memcpy(padded, name.bytes, name.length);
    for (size_t slot = first_slot(padded); slots[slot]; slot = next_slot(slot)) {
        const Row *row = &ROW_TABLES[(slots[slot] >> ROW_BITS) - 1][slots[slot] % (1 << ROW_BITS)];
        if (memcmp(row->name, padded, sizeof padded) == 0)
            row_expand(row, language, is_avx, forms);
    }
}

static void add_named(Forms *forms, Text name, Language language) {
    if (name.length && name.bytes[0] == 'v')
        add_rows(forms, (Text){name.bytes + 1, name.length - 1}, language, true);
    add_rows(forms, name, language, false);
}

// Intel's names for the string instructions, iret and lgdt end in d where AT&T's end in l.
static bool takes_suffix(const Form *form, char suffix, Syntax syntax) {
    if (suffix != 'd')
        return form->suffix == suffix ||
               (form->flags & FORM_EITHER_SUFFIX && (suffix == 'l' || suffix == 'q'));
    bool is_string = form->flags & FORM_REP && !(form->flags & FORM_MODRM);
    return form->suffix == 'l' &&
           (is_string || !form->operand_count ||
            (syntax == SYNTAX_INTEL && form->flags & (FORM_SIZED | FORM_DEFAULT64)));
}

// The forms of a name without its suffix. Those of mov serve for movb, movl and movq too.
static const Forms *stem_forms(Text name, Language language) {
    static Arena arena;
    static Map stems[SYNTAX_COUNT][MODE_COUNT];
    Forms *forms = map_get(&stems[language.syntax][language.mode], name);
    if (!forms) {
        forms = ARENA_NEW(&arena, Forms);
        *forms = (Forms){0};
        map_put(&stems[language.syntax][language.mode],
                (Text){arena_copy(&arena, name.bytes, name.length), name.length}, forms);
    }
    if (!forms->count)
        add_named(forms, name, language);
    return forms;
}

static void add_suffixed(Forms *forms, Text stem, char suffix, Language language) {
    if (!strchr("bwlqdstxyz", suffix))
        return;
    const Forms *all = stem_forms(stem, language);
    for (size_t i = 0; i < all->count; i++)
        if (takes_suffix(&all->items[i], suffix, language.syntax))
            VECTOR_PUSH(*forms, all->items[i]);
}

static bool has_several_sizes(const Forms *forms) {
    Classes sizes = 0;
    for (size_t i = 0; i < forms->count; i++)
        for (unsigned j = 0; j < forms->items[i].operand_count; j++)
            sizes |= forms->items[i].accepts[j] & ANY_MEMORY;
    return sizes != ANY_MEMORY && sizes & (sizes - 1);
}

// VEX is shorter than EVEX and runs on more processors, unless it is the newer of the two.
static unsigned rank(const Form *form) {
    return form->flags & FORM_EVEX ? 1 : form->vector.flags & VECTOR_MARKED ? 2 : 0;
}

static void sort_by_rank(Forms *forms) {
    for (size_t i = 1; i < forms->count; i++) {
        for (Form *at = &forms->items[i]; at > forms->items && rank(at - 1) > rank(at); at--) {
            Form earlier = at[-1];
            at[-1] = *at;
            *at = earlier;
        }
    }
}

static void add_spelled(Forms *forms, Text name, Language language) {
    add_suffixed(forms, (Text){name.bytes, name.length - 1}, name.bytes[name.length - 1], language);
    if (starts_with(name.bytes, "fi") && ends_with(name.bytes, "ll")) // x87 has two names for q
        add_suffixed(forms, (Text){name.bytes, name.length - 2}, 'q', language);
    add_named(forms, name, language);
}

const Mnemonic *mnemonic_named(Arena *arena, const char *lower_case, Language language) {
    Text name = text_of(lower_case);
    Forms forms = {0};
    index_tables(COMMON_TABLES);
    if (lower_case[0] != 'v')
        add_spelled(&forms, name, language);
    if (!forms.count) {
        index_tables(COUNT_OF(ROW_TABLES) - 1);
        add_spelled(&forms, name, language);
        sort_by_rank(&forms);
    }
    Mnemonic *mnemonic = NULL;
    if (forms.count) {
        mnemonic = ARENA_NEW(arena, Mnemonic);
        *mnemonic = (Mnemonic){arena_copy(arena, name.bytes, name.length),
                               arena_copy(arena, forms.items, forms.count * sizeof(Form)),
                               forms.count, has_several_sizes(&forms)};
    }
    VECTOR_FREE(forms);
    return mnemonic;
}
