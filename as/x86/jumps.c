// A jump has a short form with one byte of distance, and a long form with four.
#include "as/x86/jumps.h"

#include "as/x86/fixups.h"
#include "as/x86/form.h"

enum { LONG_JUMP_OPCODE = 0xe9, SHORT_CONDITIONAL_OPCODE = 0x70, LONG_CONDITIONAL_OPCODE = 0x80 };
enum { LONGEST_NOP = 11, MOST_NOPS_EXECUTED = 7 };

// The processor counts from the end of the jump.
const JumpForm JUMP_FORMS[JUMP_KIND_COUNT] = {
    [JUMP_ALWAYS] = {SHORT_JUMP_SIZE, 5, SHORT_JUMP_SIZE + INT8_MIN, SHORT_JUMP_SIZE + INT8_MAX},
    [JUMP_CONDITIONAL] = {SHORT_JUMP_SIZE, 6, SHORT_JUMP_SIZE + INT8_MIN,
                          SHORT_JUMP_SIZE + INT8_MAX},
};

// The longer instructions that do nothing are `nop` with more and more elaborate addresses.
static const char NOPS[LONGEST_NOP + 1][LONGEST_NOP + 1] = {
    "",
    "\x90",
    "\x66\x90",
    "\x0f\x1f\x00",
    "\x0f\x1f\x40\x00",
    "\x0f\x1f\x44\x00\x00",
    "\x66\x0f\x1f\x44\x00\x00",
    "\x0f\x1f\x80\x00\x00\x00\x00",
    "\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
};

void add_jump_fixup(Assembler *as, Fragment *jump, Symbol *target) {
    Fixup fixup = {.value = {.plus = target, .modifier = jump->is_through_plt ? MODIFIER_PLT : 0},
                   .position = {jump, jump->size + jump->tail_size - sizeof(int32_t)},
                   .at = jump->at,
                   .kind = &FIELD_KINDS[FIELD_BRANCH],
                   .type = R_X86_64_PC32,
                   .bias = sizeof(int32_t)};
    fixup_add(as, &fixup);
}

// `distance` is from the end of the jump.
static void write_jump_bytes(char *at, JumpKind kind, unsigned condition, unsigned size,
                             int64_t distance) {
    if (size == SHORT_JUMP_SIZE) {
        at[0] =
            (char)(kind == JUMP_ALWAYS ? SHORT_JUMP_OPCODE : SHORT_CONDITIONAL_OPCODE | condition);
        at[1] = (char)distance;
        return;
    }
    if (kind == JUMP_CONDITIONAL)
        *at++ = ESCAPE_BYTE;
    *at++ = (char)(kind == JUMP_ALWAYS ? LONG_JUMP_OPCODE : LONG_CONDITIONAL_OPCODE | condition);
    store32(at, distance);
}

void write_jump(Assembler *as, char *at, const Fragment *jump) {
    int64_t distance = jump->target ? jump_distance(jump) - jump->tail_size : 0;
    if (!fits_int32(distance))
        error_at(as, jump->at, "this jump goes further than 2 GiB");
    write_jump_bytes(at, jump->form, jump->condition, jump->tail_size, distance);
}

// A long stretch begins with a jump over the rest.
void write_nops(char *at, uint64_t size) {
    if (size / LONGEST_NOP > MOST_NOPS_EXECUTED) {
        unsigned jump = size - SHORT_JUMP_SIZE <= INT8_MAX ? SHORT_JUMP_SIZE
                                                           : JUMP_FORMS[JUMP_ALWAYS].long_size;
        write_jump_bytes(at, JUMP_ALWAYS, 0, jump, size - jump);
        at += jump;
        size -= jump;
    }
    for (; size > LONGEST_NOP; size -= LONGEST_NOP, at += LONGEST_NOP)
        memcpy(at, NOPS[LONGEST_NOP], LONGEST_NOP);
    memcpy(at, NOPS[size], size);
}
