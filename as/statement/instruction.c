// The words of an instruction, which are the same in both syntaxes:
//
//     {preference} prefix... mnemonic operand, operand...
#include "as/statement/instruction.h"

#include "as/statement/hints.h"
#include "as/syntax/operand.h"

// {vex3} and {disp32} choose between encodings that mean the same.
static void parse_preference(Assembler *as, Instruction *instruction) {
    if (accept_word(as, "vex3"))
        instruction->prefers_long_vex = true;
    else if (accept_word(as, "disp8"))
        instruction->least_displacement = 1;
    else if (accept_word(as, "disp32"))
        instruction->least_displacement = 4;
    else if (accept_word(as, "evex"))
        reject(as, as->statement, "AVX-512 encodings are not supported");
    else if (!accept_word(as, "vex") && !accept_word(as, "vex2"))
        expected(as, "vex, vex3, disp8 or disp32");
    expect(as, '}');
}

// `jne,pt` and `jne,pn` predict whether the jump is taken, by means of two segment prefixes.
static void parse_prediction(Assembler *as, Instruction *instruction) {
    const char *at = as->at++;
    bool is_taken = accept_word(as, "pt");
    if (!is_taken && !accept_word(as, "pn"))
        reject(as, at, "expected an operand before ','");
    instruction_add_prefix(as, instruction, prefix_named(is_taken ? "ds" : "cs"), at);
}

static void parse_operands(Assembler *as, Instruction *instruction) {
    if (at_statement_end(as))
        return;
    do {
        peek(as);
        if (instruction->operand_count == MOST_OPERANDS)
            reject(as, as->at, "no instruction has more than %d operands", MOST_OPERANDS);
        Operand *operand = &instruction->operands[instruction->operand_count++];
        *operand = (Operand){.at = as->at, .scale = 1};
        if (as->syntax == SYNTAX_ATT)
            att_parse_operand(as, operand);
        else
            intel_parse_operand(as, operand);
    } while (accept(as, ','));
    if (*as->at == '{')
        reject(as, as->at, "AVX-512 masks, broadcasts and rounding are not supported");
    if (!at_statement_end(as))
        expected(as, "',' or the end of the statement");
}

void parse_instruction(Assembler *as, Text word, Keyword *keyword) {
    Instruction instruction;
    instruction_start(&instruction);
    if (lines_await_instruction(&as->lines))
        lines_note_instruction(as);
    while (!keyword || keyword->prefix) {
        if (keyword)
            instruction_add_prefix(as, &instruction, keyword->prefix, word.bytes);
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
    const Mnemonic **mnemonic = &keyword->mnemonics[as->syntax];
    if (!*mnemonic && !(*mnemonic = mnemonic_named(&as->arena, keyword->spelling.text, as->syntax)))
        reject_unknown_keyword(as, word, keyword->spelling.text);
    instruction.mnemonic = *mnemonic;
    instruction.at = word.bytes;
    if (*as->at == ',')
        parse_prediction(as, &instruction);
    parse_operands(as, &instruction);
    instruction_assemble(as, &instruction);
}
