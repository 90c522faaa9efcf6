// Filling holes, and choosing relocations for those that only the linker can fill. The types and
// their meanings are in the System V x86-64 psABI, under "Relocation Types".
#include "as/assembler.h"

#include <inttypes.h>
#include <strings.h>

static const char GOT_NAME[] = "_GLOBAL_OFFSET_TABLE_";

static const struct {
    const char *name;
    uint8_t narrow, wide; // the relocations for 4 and 8 bytes, or 0
    bool is_relative, is_thread_local;
} MODIFIERS[MODIFIER_COUNT] = {
    [MODIFIER_PLT] = {"PLT", R_X86_64_PLT32, 0, true, false},
    [MODIFIER_GOTPCREL] = {"GOTPCREL", R_X86_64_GOTPCREL, R_X86_64_GOTPCREL64, true, false},
    [MODIFIER_GOT] = {"GOT", R_X86_64_GOT32, R_X86_64_GOT64, false, false},
    [MODIFIER_GOTOFF] = {"GOTOFF", 0, R_X86_64_GOTOFF64, false, false},
    [MODIFIER_GOTPLT] = {"GOTPLT", 0, R_X86_64_GOTPLT64, false, false},
    [MODIFIER_PLTOFF] = {"PLTOFF", 0, R_X86_64_PLTOFF64, false, false},
    [MODIFIER_SIZE] = {"SIZE", R_X86_64_SIZE32, R_X86_64_SIZE64, false, false},
    [MODIFIER_TLSGD] = {"TLSGD", R_X86_64_TLSGD, 0, true, true},
    [MODIFIER_TLSLD] = {"TLSLD", R_X86_64_TLSLD, 0, true, true},
    [MODIFIER_GOTTPOFF] = {"GOTTPOFF", R_X86_64_GOTTPOFF, 0, true, true},
    [MODIFIER_TPOFF] = {"TPOFF", R_X86_64_TPOFF32, R_X86_64_TPOFF64, false, true},
    [MODIFIER_DTPOFF] = {"DTPOFF", R_X86_64_DTPOFF32, R_X86_64_DTPOFF64, false, true},
    [MODIFIER_TLSDESC] = {"TLSDESC", R_X86_64_GOTPC32_TLSDESC, 0, true, true},
    [MODIFIER_TLSCALL] = {"TLSCALL", 0, 0, false, true},
};

Modifier modifier_named(Text name) {
    for (Modifier modifier = MODIFIER_NONE + 1; modifier < MODIFIER_COUNT; modifier++) {
        const char *candidate = MODIFIERS[modifier].name;
        if (strncasecmp(candidate, name.bytes, name.length) == 0 && !candidate[name.length])
            return modifier;
    }
    return MODIFIER_NONE;
}

void fixup_add(Assembler *as, const Fixup *fixup) {
    source_charge_record(as);
    VECTOR_PUSH(as->fixups, *fixup);
    as->depends_on_context = true;
}

void put_value(Assembler *as, Section *section, Value value, unsigned size, FixupKind kind) {
    Fixup fixup = {value, section_position(section), as->statement, size, .kind = kind};
    fixup_add(as, &fixup);
    put_little_endian(&section->bytes, 0, size);
}

void put_reference(Assembler *as, Section *section, const Section *target, uint64_t offset,
                   unsigned size) {
    put_value(as, section, (Value){.plus = target->symbol, .number = offset}, size, FIXUP_PLAIN);
}

static void fill(Assembler *as, const Fixup *fixup, const Value *value) {
    int64_t number = value->number;
    bool fits = number_fits(number, fixup->size, value->is_mask);
    if (fixup->kind != FIXUP_PLAIN)
        fits = number == sign_extended(number, fixup->size);
    if (!fits && fixup->kind == FIXUP_BRANCH)
        error_at(as, fixup->at, "the target is %" PRId64 " bytes away, too far for this jump",
                 number);
    else if (!fits)
        error_at(as, fixup->at, "the value %" PRId64 " does not fit in %d bits", number,
                 8 * fixup->size);
    else
        memcpy(fixup->position.fragment->section->bytes.bytes + position_address(fixup->position),
               &number, fixup->size);
}

// Whether references to the symbol can mean nothing but this very place.
static bool is_private_label(const Symbol *symbol) {
    return symbol && symbol->kind == SYMBOL_LABEL && symbol->binding == STB_LOCAL &&
           symbol->type != STT_GNU_IFUNC;
}

static uint32_t plain_type(const Fixup *fixup, const Value *value, bool is_relative) {
    if (value->plus && fixup->size >= 4 && text_is(interned_text(&value->plus->name), GOT_NAME))
        return fixup->size == 4 ? R_X86_64_GOTPC32 : R_X86_64_GOTPC64;
    switch (fixup->size) {
    case 1: return is_relative ? R_X86_64_PC8 : R_X86_64_8;
    case 2: return is_relative ? R_X86_64_PC16 : R_X86_64_16;
    case 8: return is_relative ? R_X86_64_PC64 : R_X86_64_64;
    default: break;
    }
    if (fixup->kind == FIXUP_BRANCH && value->plus &&
        (value->plus->kind != SYMBOL_LABEL || value->plus->binding != STB_LOCAL) &&
        value->number == -fixup->to_end)
        return R_X86_64_PLT32;
    return is_relative ? R_X86_64_PC32 : fixup->kind == FIXUP_SIGNED ? R_X86_64_32S : R_X86_64_32;
}

// Returns 0 after reporting an error.
static uint32_t modified_type(Assembler *as, const Fixup *fixup, const Value *value,
                              bool is_relative) {
    Modifier modifier = value->modifier;
    uint32_t type = fixup->size == 4   ? MODIFIERS[modifier].narrow
                    : fixup->size == 8 ? MODIFIERS[modifier].wide
                                       : 0;
    if (modifier == MODIFIER_TLSCALL && fixup->size == 0)
        type = R_X86_64_TLSDESC_CALL;
    if (modifier == MODIFIER_GOTPCREL && fixup->type)
        type = fixup->type;
    if (!type || !value->plus || (is_relative && !MODIFIERS[modifier].is_relative)) {
        error_at(as, fixup->at, "@%s cannot be used in %s of %d bits", MODIFIERS[modifier].name,
                 is_relative ? "a relative address" : "a field", 8 * fixup->size);
        return 0;
    }
    if (MODIFIERS[modifier].is_thread_local) {
        Symbol *symbol = value->plus;
        if (symbol->kind == SYMBOL_LABEL && !(symbol->fragment->section->flags & SHF_TLS))
            error_at(as, fixup->at, "@%s is for thread-local variables, and '%s' is in %s",
                     MODIFIERS[modifier].name, symbol->name.text, symbol->fragment->section->name);
        symbol->type = STT_TLS;
    }
    if (modifier != MODIFIER_PLT && modifier != MODIFIER_SIZE) // as GNU as does
        symbol_require(as, symbol_named(as, text_of(GOT_NAME)));
    return type;
}

// A private label is normally given as an offset in its section, which keeps it out of the symbol
// table. But the linker moves the pieces of a mergeable section apart, and must know which piece
// is meant when the sum points outside it. It may also drop a group, and then a name makes a
// clearer message.
static bool can_use_section(const Fixup *fixup, const Value *value, bool is_relative) {
    if (!is_private_label(value->plus) || value->modifier || fixup->kind == FIXUP_EXPLICIT)
        return false;
    const Section *home = value->plus->fragment->section;
    if (home->group && home != fixup->position.fragment->section && !value->plus->is_temporary)
        return false;
    return !(home->flags & SHF_TLS) && !(home->flags & SHF_MERGE && (value->number || is_relative));
}

static void relocate(Assembler *as, const Fixup *fixup, Value value, bool is_relative) {
    uint32_t type = fixup->kind == FIXUP_EXPLICIT ? fixup->type
                    : value.modifier              ? modified_type(as, fixup, &value, is_relative)
                                                  : plain_type(fixup, &value, is_relative);
    if (!is_relative && (type == R_X86_64_GOTPC32 || type == R_X86_64_GOTPC64) && fixup->to_end)
        error_at(as, fixup->at, "%s can be used only relative to %%rip or a label", GOT_NAME);
    if (can_use_section(fixup, &value, is_relative)) {
        value.number += label_address(value.plus);
        value.plus = value.plus->fragment->section->symbol;
    }
    if (value.plus)
        symbol_require(as, value.plus);
    Relocation relocation = {position_address(fixup->position), value.plus, value.number, type};
    VECTOR_PUSH(fixup->position.fragment->section->relocations, relocation);
}

static bool is_usable(Assembler *as, const Fixup *fixup, const Symbol *symbol) {
    if (!symbol)
        return true;
    if (symbol->kind == SYMBOL_PENDING ||
        (symbol->kind == SYMBOL_UNDEFINED && symbol->is_temporary && symbol->binding == STB_LOCAL))
        error_at(as, fixup->at, "the local label '%s' is not defined", symbol->name.text);
    else if (symbol->kind == SYMBOL_REGISTER || symbol->kind == SYMBOL_FORMULA)
        error_at(as, fixup->at, "'%s' must be defined before it is used", symbol->name.text);
    else
        return true;
    return false;
}

// No relocation subtracts a symbol. But a label of the hole's own section is a known distance from
// the hole, so the value can be made relative to that instead. Returns false after an error.
static bool subtract_label(Assembler *as, const Fixup *fixup, Value *value, bool is_relative) {
    const Section *section = fixup->position.fragment->section;
    const Symbol *label = value->minus;
    if (is_relative || !fixup->size || label->kind != SYMBOL_LABEL ||
        label->type == STT_GNU_IFUNC || label->fragment->section != section) {
        error_at(as, fixup->at,
                 "'%s' cannot be subtracted here: its distance from '%s' is not "
                 "known until the program is linked",
                 label->name.text, value->plus ? value->plus->name.text : section->name);
        return false;
    }
    value->number += position_address(fixup->position) - label_address(label);
    value->minus = NULL;
    return true;
}

// Another file may give such a name another value.
static bool is_weak_number(const Value *value) {
    return value->plus && !value->minus && value->plus->kind == SYMBOL_CONSTANT &&
           value->plus->binding == STB_WEAK;
}

static void apply(Assembler *as, const Fixup *fixup) {
    const Section *section = fixup->position.fragment->section;
    uint64_t address = position_address(fixup->position);
    Value value = fixup->value;
    const char *problem = is_weak_number(&value) ? NULL : value_evaluate(as, &value);
    if (section->type == SHT_NOBITS)
        problem = "this section takes no room in the file, so it can hold only zeros";
    if (problem) {
        error_at(as, fixup->at, "%s", problem);
        return;
    }
    if (!is_usable(as, fixup, value.plus) || !is_usable(as, fixup, value.minus))
        return;

    if (fixup->is_bare_name && value_is_constant(&value))
        warning_at(as, fixup->at,
                   "this reads memory at address %" PRId64
                   ", because the name is defined only later; "
                   "for the number itself, write OFFSET before it",
                   value.number);

    bool is_relative = fixup->kind == FIXUP_RELATIVE || fixup->kind == FIXUP_BRANCH;
    if (fixup->kind == FIXUP_RELATIVE && fixup->to_end && value_is_constant(&value))
        is_relative = false; // in 8(%rip), the number is the displacement itself
    if (is_relative)
        value.number -= (uint64_t)fixup->to_end;
    if (value.minus) {
        if (!subtract_label(as, fixup, &value, is_relative))
            return;
        is_relative = true;
    }

    if (value.modifier == MODIFIER_PLT && is_relative && is_private_label(value.plus))
        value.modifier = MODIFIER_NONE;
    if (is_relative && !value.modifier && is_private_label(value.plus) &&
        value.plus->fragment->section == section) {
        value.number += label_address(value.plus) - address;
        fill(as, fixup, &value);
    } else if (value.plus || value.modifier || is_relative || fixup->kind == FIXUP_EXPLICIT) {
        relocate(as, fixup, value, is_relative);
    } else {
        fill(as, fixup, &value);
    }
}

void fixups_apply(Assembler *as) {
    for (size_t i = 0; i < as->fixups.count; i++)
        apply(as, &as->fixups.items[i]);
}
