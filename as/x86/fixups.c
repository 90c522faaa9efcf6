// Choosing a relocation. The types and their meanings are in each machine's psABI, under
// "Relocation Types". Every field here is whole bytes, so a modifier and a width settle the type.
#include "as/x86/fixups.h"

#include <inttypes.h>

static const char GOT_NAME[] = "_GLOBAL_OFFSET_TABLE_";

static void warn_of_late_name(Assembler *as, const Fixup *fixup, int64_t number) {
    warning_at(as, fixup->at,
               "this reads memory at address %" PRId64 ", because the name is defined only later; "
               "for the number itself, write OFFSET before it",
               number);
}

const FixupKind FIELD_KINDS[FIELD_KIND_COUNT] = {
    [FIELD_PLAIN] = {.range = RANGE_EITHER},
    [FIELD_SIGNED] = {.range = RANGE_SIGNED},
    [FIELD_BRANCH] = {RANGE_SIGNED, .is_relative = true, .is_branch = true},
    [FIELD_NARROW_BRANCH] = {RANGE_WRAPPING, .is_relative = true, .is_branch = true},
    [FIELD_GOT_OFFSET_LOAD] = {.range = RANGE_EITHER},
    [FIELD_RIP] = {RANGE_SIGNED, .is_relative = true, .number_is_distance = true},
    [FIELD_GOT_LOAD] = {RANGE_SIGNED, .is_relative = true, .number_is_distance = true},
    [FIELD_REX_GOT_LOAD] = {RANGE_SIGNED, .is_relative = true, .number_is_distance = true},
    [FIELD_PLAIN_NAME] = {RANGE_EITHER, .check_number = warn_of_late_name},
    [FIELD_SIGNED_NAME] = {RANGE_SIGNED, .check_number = warn_of_late_name},
};

static bool is_got(const Value *value) {
    return value->plus && value->plus->name.length == sizeof GOT_NAME - 1 &&
           string_equal(value->plus->name.text, GOT_NAME);
}

// i386 has no addresses relative to the instruction, so code finds the GOT by learning where it is:
//
//         call __x86.get_pc_thunk.bx              ebx = the address of the next instruction
//         addl $_GLOBAL_OFFSET_TABLE_, %ebx       ebx = the address of the GOT
//
// There the name means the distance from the instruction's start. The linker counts from the field.
static uint32_t plain_i386_type(const Fixup *fixup, Value *value, unsigned bits, bool is_relative) {
    if (bits == 32 && is_got(value)) {
        value->number += is_relative ? 0U : (uint64_t)fixup->lead;
        return R_386_GOTPC;
    }
    switch (bits) {
    case 8: return is_relative ? R_386_PC8 : R_386_8;
    case 16: return is_relative ? R_386_PC16 : R_386_16;
    default: return is_relative ? R_386_PC32 : R_386_32;
    }
}

static uint32_t plain_type(Assembler *as, const Fixup *fixup, const Value *value, unsigned bits,
                           bool is_relative) {
    if (bits >= 32 && is_got(value)) {
        if (!is_relative && fixup->bias) // which only a hole in an instruction has
            error_at(as, fixup->at, "%s can be used only relative to %%rip or a label", GOT_NAME);
        return bits == 32 ? R_X86_64_GOTPC32 : R_X86_64_GOTPC64;
    }
    switch (bits) {
    case 8: return is_relative ? R_X86_64_PC8 : R_X86_64_8;
    case 16: return is_relative ? R_X86_64_PC16 : R_X86_64_16;
    case 64: return is_relative ? R_X86_64_PC64 : R_X86_64_64;
    default: break;
    }
    if (fixup->kind == &FIELD_KINDS[FIELD_BRANCH] && value->plus &&
        (value->plus->kind != SYMBOL_LABEL || value->plus->binding != STB_LOCAL) &&
        value->number == -fixup->bias)
        return R_X86_64_PLT32;
    if (is_relative)
        return R_X86_64_PC32;
    return fixup->kind->range == RANGE_SIGNED ? R_X86_64_32S : R_X86_64_32;
}

// The type that has the modifier's word and a field of this size, or RELOCATION_NONE.
static uint32_t type_of_size(const RelocationTable *table, uint8_t modifier, unsigned bits) {
    const RelocationType *types = table->types;
    for (uint32_t type = modifier; type < table->count; type++)
        if (types[type].field.bits == bits &&
            (type == modifier || string_equal(types[type].modifier, types[modifier].modifier)))
            return type;
    return RELOCATION_NONE;
}

static uint32_t modified_type(Assembler *as, const Fixup *fixup, const Value *value, unsigned bits,
                              bool is_relative) {
    const RelocationType *modifier = relocation_numbered(as, value->modifier);
    uint32_t type = fixup->kind == &FIELD_KINDS[FIELD_GOT_LOAD] ? R_X86_64_GOTPCRELX
                    : fixup->kind == &FIELD_KINDS[FIELD_GOT_OFFSET_LOAD] && bits == 32
                        ? R_386_GOT32X
                    : fixup->kind == &FIELD_KINDS[FIELD_REX_GOT_LOAD]
                        ? R_X86_64_REX_GOTPCRELX
                        : type_of_size(as->relocations, value->modifier, bits);
    if (!type || !value->plus || (is_relative && !formula_is_relative(modifier->formula))) {
        error_at(as, fixup->at, "@%s cannot be used in %s of %u bits", modifier->modifier,
                 is_relative ? "a relative address" : "a field", bits);
        return RELOCATION_NONE;
    }
    if (modifier->formula != FORMULA_PLT && modifier->formula != FORMULA_SIZE) // as GNU as does
        symbol_require(as, symbol_named(as, text_of(GOT_NAME)));
    return type;
}

uint32_t choose_relocation(Assembler *as, const Fixup *fixup, Value *value, bool is_relative) {
    unsigned bits = fixup_field(as, fixup)->bits;
    return value->modifier ? modified_type(as, fixup, value, bits, is_relative)
           : is_i386(as)   ? plain_i386_type(fixup, value, bits, is_relative)
                           : plain_type(as, fixup, value, bits, is_relative);
}
