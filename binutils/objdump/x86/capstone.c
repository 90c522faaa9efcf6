// Asks Capstone what an instruction means.
//
// Capstone's text is not GNU's, so only the mnemonic and the list of operands are taken from it.
// It is shown a plain version of the instruction, with a simple address and no prefixes but those
// that can change the meaning. Versions 4 and 5 agree on those, and differ on odd prefixes.
//
// GNU's listing names every prefix that has no effect, as in `data16 rex.W call`. Capstone does
// not tell which those are, so we find out by experiment: drop one, and see if anything changes.
#include "binutils/objdump/x86/meaning.h"

#include "lib/base/memory.h"
#include "lib/base/text.h"
#include "lib/diag/diag.h"

#include <capstone.h>
#include <stdio.h>

struct Capstone {
    csh handle;
    cs_insn *answer, *trial;
};

Capstone *capstone_open(unsigned mode) {
    Capstone *capstone = allocate(sizeof *capstone);
    cs_mode width = mode == 64 ? CS_MODE_64 : mode == 32 ? CS_MODE_32 : CS_MODE_16;
    cs_err error = cs_open(CS_ARCH_X86, width, &capstone->handle);
    if (!error)
        error = cs_option(capstone->handle, CS_OPT_DETAIL, CS_OPT_ON);
    if (error)
        fatal("cannot start Capstone: %s", cs_strerror(error));
    capstone->answer = cs_malloc(capstone->handle);
    capstone->trial = cs_malloc(capstone->handle);
    if (!capstone->answer || !capstone->trial)
        out_of_memory();
    return capstone;
}

void capstone_close(Capstone *capstone) {
    cs_free(capstone->answer, 1);
    cs_free(capstone->trial, 1);
    cs_close(&capstone->handle);
    free(capstone);
}

// Writes the plain version with the given prefixes. Returns the offset of its immediates.
static size_t write_plain(uint8_t *plain, const Encoding *encoding, unsigned prefixes) {
    enum { SIMPLE_RM = 4, SIMPLE_SIB = 0x08 }; // (%rax,%rcx), or (%si) in 16-bit code
    uint8_t *at = plain;
    if (prefixes & HAS_OPERAND_SIZE)
        *at++ = PREFIX_OPERAND_SIZE;
    if (prefixes & HAS_REPEAT)
        *at++ = encoding->selector;
    if (prefixes & HAS_REX)
        *at++ = PREFIX_REX | (prefixes & REX_BITS);
    at = mempcpy(at, encoding->bytes + encoding->prefix_end,
                 encoding->head_end - encoding->prefix_end);
    if (encoding->has_memory) {
        at[-1] = encoding->reg << 3 | SIMPLE_RM;
        if (encoding->mode != 16)
            *at++ = SIMPLE_SIB;
    }
    if (encoding_has_selector_byte(encoding))
        *at = encoding->bytes[encoding->address_end];
    return at - plain;
}

// Returns the size of the immediates, or -1 if there is no such instruction.
static int ask(Capstone *capstone, cs_insn *answer, const Encoding *encoding, unsigned prefixes) {
    uint8_t plain[DECODING_WINDOW] = {0};
    size_t start = write_plain(plain, encoding, prefixes), size = LONGEST_INSTRUCTION;
    const uint8_t *code = plain;
    uint64_t address = 0;
    if (!cs_disasm_iter(capstone->handle, &code, &size, &address, answer) || answer->size < start)
        return -1;
    return answer->size - start;
}

static bool has_effect(Capstone *capstone, const Encoding *encoding, unsigned prefixes,
                       unsigned prefix) {
    if (!(prefixes & prefix))
        return false;
    return ask(capstone, capstone->trial, encoding, prefixes & ~prefix) < 0 ||
           !string_equal(capstone->answer->mnemonic, capstone->trial->mnemonic) ||
           !string_equal(capstone->answer->op_str, capstone->trial->op_str);
}

static unsigned prefixes_with_effect(Capstone *capstone, const Encoding *encoding,
                                     unsigned prefixes) {
    static const unsigned candidates[] = {HAS_OPERAND_SIZE, HAS_REPEAT, REX_W, REX_R, REX_B};
    unsigned used = 0;
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (has_effect(capstone, encoding, prefixes, candidates[i]))
            used |= candidates[i];
    // An empty REX still turns %ah into %spl.
    if (!(prefixes & REX_BITS) && has_effect(capstone, encoding, prefixes, HAS_REX))
        used |= HAS_REX;
    return used;
}

static bool is_vector_register(unsigned name) {
    return (name >= X86_REG_XMM0 && name <= X86_REG_ZMM31) ||
           (name >= X86_REG_MM0 && name <= X86_REG_MM7);
}

static bool has_vector_operand(const cs_x86 *detail) {
    for (unsigned i = 0; i < detail->op_count; i++)
        if (detail->operands[i].type == X86_OP_REG && is_vector_register(detail->operands[i].reg))
            return true;
    return false;
}

// An immediate is shown at the size of the operation, unless it is a count or a bit pattern.
static unsigned immediate_size(const Encoding *encoding, const Meaning *meaning, unsigned encoded) {
    bool is_extended = encoded > 1 || encoding->opcode == 0x83 || encoding->opcode == 0x6b;
    return is_extended && meaning->operand_count ? MAX(meaning->operands[0].size, encoded)
                                                 : encoded;
}

static void take_operands(Meaning *meaning, const Encoding *encoding, Capstone *capstone,
                          unsigned immediate_bytes) {
    const cs_x86 *detail = &capstone->answer->detail->x86;
    for (unsigned i = 0; i < detail->op_count && i < MOST_OPERANDS; i++) {
        const cs_x86_op *given = &detail->operands[i];
        Operand operand = {.size = given->size};
        if (given->type == X86_OP_REG) {
            operand.kind = OPERAND_REGISTER;
            snprintf(operand.name, sizeof operand.name, "%s",
                     cs_reg_name(capstone->handle, given->reg));
        } else if (given->type == X86_OP_MEM) {
            operand.kind = OPERAND_MEMORY;
        } else if (immediate_bytes) {
            operand.kind = OPERAND_IMMEDIATE;
            operand.size = immediate_size(encoding, meaning, immediate_bytes);
            operand.encoded_size = immediate_bytes;
            immediate_bytes = 0;
        } else {
            operand.kind = OPERAND_ONE;
        }
        meaning->operands[meaning->operand_count++] = operand;
    }
    meaning->hidden_bytes = immediate_bytes;
}

// The prefixes that Capstone is shown.
static unsigned meaningful_prefixes(const Encoding *encoding) {
    unsigned prefixes = encoding->prefixes & (HAS_OPERAND_SIZE | HAS_REX | REX_BITS);
    return encoding->opcode >= MAP_0F ? prefixes | (encoding->prefixes & HAS_REPEAT) : prefixes;
}

bool meaning_from_capstone(Meaning *meaning, const Encoding *encoding, Capstone *capstone) {
    unsigned prefixes = meaningful_prefixes(encoding);
    if (prefixes & HAS_REPEAT) { // it either chooses the instruction, and outranks 0x66, or is idle
        unsigned alone = prefixes & ~HAS_OPERAND_SIZE;
        bool chooses = ask(capstone, capstone->answer, encoding, alone) >= 0 &&
                       has_effect(capstone, encoding, alone, HAS_REPEAT);
        prefixes = chooses ? alone : prefixes & ~HAS_REPEAT;
    }
    int immediate_bytes = ask(capstone, capstone->answer, encoding, prefixes);
    if (immediate_bytes < 0)
        return false;
    bool is_vector = has_vector_operand(&capstone->answer->detail->x86);
    meaning->used_prefixes = prefixes_with_effect(capstone, encoding, prefixes);
    unsigned selector = encoding->prefixes & HAS_REPEAT ? HAS_REPEAT : HAS_OPERAND_SIZE;
    if (is_vector && encoding->prefixes & selector & ~meaning->used_prefixes)
        return false; // no vector instruction ignores the prefix that would select it
    snprintf(meaning->mnemonic, sizeof meaning->mnemonic, "%s", capstone->answer->mnemonic);
    take_operands(meaning, encoding, capstone, immediate_bytes);
    return true;
}
