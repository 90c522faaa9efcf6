// The prefixes that can be written as words before an instruction.
#include "as/x86/instruction.h"

static const Prefix PREFIXES[] = {
    {"lock", PREFIX_LOCK, 0xf0, FORM_LOCK},
    {"rep", PREFIX_REPEAT, 0xf3, FORM_REP},
    {"repe", PREFIX_REPEAT, 0xf3, FORM_REP},
    {"repz", PREFIX_REPEAT, 0xf3, FORM_REP},
    {"repne", PREFIX_REPEAT, 0xf2, FORM_REP},
    {"repnz", PREFIX_REPEAT, 0xf2, FORM_REP},
    {"xacquire", PREFIX_REPEAT, 0xf2, FORM_LOCK},
    {"xrelease", PREFIX_REPEAT, 0xf3, 0},
    {"bnd", PREFIX_REPEAT, 0xf2, 0},
    {"notrack", PREFIX_SEGMENT, 0x3e, FORM_BRANCH},
    {"es", PREFIX_SEGMENT, 0x26, 0},
    {"cs", PREFIX_SEGMENT, 0x2e, 0},
    {"ss", PREFIX_SEGMENT, 0x36, 0},
    {"ds", PREFIX_SEGMENT, 0x3e, 0},
    {"fs", PREFIX_SEGMENT, 0x64, 0},
    {"gs", PREFIX_SEGMENT, 0x65, 0},
    {"data16", PREFIX_DATA_SIZE, 0x66, 0},
    {"addr32", PREFIX_ADDRESS_SIZE, 0x67, 0},
    {"rex", PREFIX_REX, 0x40, 0},
    {"rex.b", PREFIX_REX, 0x41, 0},
    {"rex.x", PREFIX_REX, 0x42, 0},
    {"rex.r", PREFIX_REX, 0x44, 0},
    {"rex.w", PREFIX_REX, 0x48, 0},
    {"rex64", PREFIX_REX, 0x48, 0},
};

const Prefix *prefix_named(const char *lower_case) {
    for (const Prefix *prefix = PREFIXES; prefix < PREFIXES + COUNT_OF(PREFIXES); prefix++)
        if (prefix->name[0] == lower_case[0] && string_equal(prefix->name, lower_case))
            return prefix;
    return NULL;
}

void instruction_add_prefix(Assembler *as, Instruction *instruction, const Prefix *prefix,
                            const char *at) {
    const Prefix *other = instruction->prefixes[prefix->group];
    if (other)
        reject(as, at, "the prefix '%s' cannot be used after '%s'", prefix->name, other->name);
    instruction->prefixes[prefix->group] = prefix;
    instruction->has_prefixes = true;
}

void encode_prefixes_alone(Assembler *as, const Instruction *instruction) {
    for (PrefixGroup group = 0; group < PREFIX_GROUP_COUNT; group++) {
        if (instruction->prefixes[group]) {
            put_char(current_bytes(as), (char)instruction->prefixes[group]->byte);
            as->listing.parts.sizes[PART_PREFIX]++;
        }
    }
}
