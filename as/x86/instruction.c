// Reading the words of an instruction, which are the same in both syntaxes:
//
//     {disp32} lock addl $1, 8(%rax)
#include "as/x86/instruction.h"

// The prefixes that can be written as words.
static const Prefix PREFIXES[] = {
    {"lock", PREFIX_LOCK, 0xf0, FORM_LOCK, 0},
    {"rep", PREFIX_REPEAT, 0xf3, FORM_REP, 0},
    {"repe", PREFIX_REPEAT, 0xf3, FORM_REP, 0},
    {"repz", PREFIX_REPEAT, 0xf3, FORM_REP, 0},
    {"repne", PREFIX_REPEAT, 0xf2, FORM_REP, 0},
    {"repnz", PREFIX_REPEAT, 0xf2, FORM_REP, 0},
    {"xacquire", PREFIX_REPEAT, 0xf2, FORM_LOCK, 0},
    {"xrelease", PREFIX_REPEAT, 0xf3, 0, 0},
    {"bnd", PREFIX_REPEAT, 0xf2, 0, 0},
    {"notrack", PREFIX_SEGMENT, 0x3e, FORM_BRANCH, 0},
    {"es", PREFIX_SEGMENT, 0x26, 0, 0},
    {"cs", PREFIX_SEGMENT, 0x2e, 0, 0},
    {"ss", PREFIX_SEGMENT, 0x36, 0, 0},
    {"ds", PREFIX_SEGMENT, 0x3e, 0, 0},
    {"fs", PREFIX_SEGMENT, 0x64, 0, 0},
    {"gs", PREFIX_SEGMENT, 0x65, 0, 0},
    {"data16", PREFIX_DATA_SIZE, 0x66, 0, 2},
    {"data32", PREFIX_DATA_SIZE, 0x66, 0, 4},
    {"addr16", PREFIX_ADDRESS_SIZE, 0x67, 0, 2},
    {"addr32", PREFIX_ADDRESS_SIZE, 0x67, 0, 4},
    {"rex", PREFIX_REX, 0x40, 0, 0},
    {"rex.b", PREFIX_REX, 0x41, 0, 0},
    {"rex.x", PREFIX_REX, 0x42, 0, 0},
    {"rex.r", PREFIX_REX, 0x44, 0, 0},
    {"rex.w", PREFIX_REX, 0x48, 0, 0},
    {"rex64", PREFIX_REX, 0x48, 0, 0},
};

// NULL if there is none.
static const Prefix *prefix_named(const char *lower_case) {
    for (const Prefix *prefix = PREFIXES; prefix < PREFIXES + COUNT_OF(PREFIXES); prefix++)
        if (prefix->name[0] == lower_case[0] && string_equal(prefix->name, lower_case))
            return prefix;
    return NULL;
}

static void instruction_add_prefix(Assembler *as, Instruction *instruction, const Prefix *prefix,
                                   const char *at) {
    const Prefix *other = instruction->prefixes[prefix->group];
    if (other)
        reject(as, at, "the prefix '%s' cannot be used after '%s'", prefix->name, other->name);
    Mode mode = x86_mode(as);
    unsigned size = prefix->group == PREFIX_DATA_SIZE ? prefixed_operand_size(mode)
                                                      : prefixed_address_size(mode);
    if (prefix->group == PREFIX_REX ? mode != MODE_64 : prefix->size && prefix->size != size)
        reject(as, at, "there is no prefix '%s' in %u-bit code", prefix->name,
               8 * usual_address_size(mode));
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

// prediction: "," ("pt" | "pn")
//
// `jne,pt` and `jne,pn` predict whether the jump is taken, by means of two segment prefixes.
static void parse_prediction(Assembler *as, Instruction *instruction) {
    const char *at = as->at++;
    bool is_taken = accept_word(as, "pt");
    if (!is_taken && !accept_word(as, "pn"))
        reject(as, at, "expected an operand before ','");
    instruction_add_prefix(as, instruction, prefix_named(is_taken ? "ds" : "cs"), at);
}

static ALWAYS_INLINE bool another_follows(Assembler *as, Instruction *instruction) {
    if (accept(as, ','))
        return true;
    if (LIKELY(*as->at != '{')) // Intel syntax writes a far address as 8:start
        return *as->at == ':' && x86_state(as)->syntax == SYNTAX_INTEL &&
               instruction->mnemonic->forms->flags & FORM_BRANCH && accept(as, ':');
    parse_decorations(as, instruction, true);
    return accept(as, ',');
}

// operands: [item {"," item}]
// item: operand decorations | decorations
static void parse_operands(Assembler *as, Instruction *instruction) {
    if (at_statement_end(as))
        return;
    do {
        if (UNLIKELY(peek(as) == '{')) {
            parse_decorations(as, instruction, false);
            continue;
        }
        if (instruction->operand_count == MOST_OPERANDS)
            reject(as, as->at, "no instruction has more than %d operands", MOST_OPERANDS);
        Operand *operand = &instruction->operands[instruction->operand_count++];
        *operand = (Operand){.at = as->at, .scale = 1};
        if (x86_state(as)->syntax == SYNTAX_ATT) {
            att_parse_operand(as, operand);
        } else {
            intel_parse_operand(as, operand);
            instruction->is_decorated |= operand->is_broadcast;
        }
    } while (another_follows(as, instruction));
    if (!at_statement_end(as))
        expected(as, "',' or the end of the statement");
}

// The lines that the cache cannot know are mostly like `jne .L12` and `call puts`. This reads such
// a target as att_parse_operand would, without trying all else that it could be.
static ALWAYS_INLINE bool parse_lone_name(Assembler *as, Instruction *instruction) {
    const X86State *state = x86_state(as);
    if (!starts_name(peek(as)) || *as->at == '$' || *name_end_in_source(as->at) != '\n' ||
        state->syntax != SYNTAX_ATT || state->registers_are_bare || as->has_register_aliases)
        return false;
    Operand *operand = &instruction->operands[instruction->operand_count++];
    *operand = (Operand){.at = as->at, .scale = 1, .kind = OPERAND_MEMORY, .may_be_target = true};
    operand->value = parse_symbol(as);
    return true;
}

// NULL if the word is not one.
static ALWAYS_INLINE const Prefix *prefix_of(Keyword *keyword) {
    X86Keyword *meanings = (X86Keyword *)keyword;
    if (UNLIKELY(!keyword->is_instruction)) {
        keyword->is_instruction = true;
        meanings->prefix = prefix_named(keyword->spelling.text);
    }
    return meanings->prefix;
}

// instruction: {preference | prefix ["/"]} (mnemonic [prediction] operands | prefix)
void parse_instruction(Assembler *as, Text word, Keyword *keyword) {
    Instruction instruction;
    instruction_start(&instruction);
    while (!keyword || prefix_of(keyword)) {
        if (keyword)
            instruction_add_prefix(as, &instruction, prefix_of(keyword), word.bytes);
        if (keyword && *as->at == '/' && starts_name(as->at[1]))
            as->at++;
        while (accept(as, '{'))
            parse_preference(as, &instruction);
        if (keyword && at_statement_end(as)) {
            encode_prefixes_alone(as, &instruction);
            return;
        }
        if (!starts_name(peek(as)))
            expected(as, "an instruction");
        word = read_word(as);
        keyword = keyword_named(as, word);
    }
    Language language = current_language(as);
    const Mnemonic **mnemonic = &((X86Keyword *)keyword)->mnemonics[language.syntax][language.mode];
    if (!*mnemonic && !(*mnemonic = mnemonic_named(&as->arena, keyword->spelling.text, language)))
        reject_unknown_mnemonic(as, word, keyword->spelling.text);
    instruction.mnemonic = *mnemonic;
    instruction.at = word.bytes;
    if (*as->at == ',')
        parse_prediction(as, &instruction);
    if (!parse_lone_name(as, &instruction))
        parse_operands(as, &instruction);
    if (UNLIKELY(language.mode != MODE_64))
        adapt_to_narrow_mode(as, &instruction);
    instruction_assemble(as, &instruction);
}
