// A jump has a short form with one byte of distance, and a long form with four, or in 16-bit code
// with two.
#include "as/x86/jumps.h"

#include "as/x86/fixups.h"
#include "as/x86/form.h"

enum { LONG_JUMP_OPCODE = 0xe9, SHORT_CONDITIONAL_OPCODE = 0x70, LONG_CONDITIONAL_OPCODE = 0x80 };
enum { LONGEST_NOP = 11 };

// The processor counts from the end of the jump.
#define SHORT_OR(size)                                                                             \
    { SHORT_JUMP_SIZE, size, SHORT_JUMP_SIZE + INT8_MIN, SHORT_JUMP_SIZE + INT8_MAX }
const JumpForm JUMP_FORMS[JUMP_KIND_COUNT] = {
    [JUMP_ALWAYS] = SHORT_OR(5),    [JUMP_CONDITIONAL] = SHORT_OR(6),
    [JUMP_ALWAYS_32] = SHORT_OR(5), [JUMP_CONDITIONAL_32] = SHORT_OR(6),
    [JUMP_ALWAYS_16] = SHORT_OR(3), [JUMP_CONDITIONAL_16] = SHORT_OR(4),
};

// Instructions that do nothing, by their sizes.
typedef struct Nops {
    uint8_t longest, most_executed;
    char bytes[LONGEST_NOP + 1][LONGEST_NOP + 1];
} Nops;

// The longer instructions that do nothing are `nop` with more and more elaborate addresses.
static const Nops MODERN_NOPS = {LONGEST_NOP,
                                 7,
                                 {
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
                                 }};

// Processors before the Pentium Pro lack those, so there it is `lea 0(%esi), %esi`.
static const Nops NOPS_32 = {7,
                             2,
                             {"", "\x90", "\x66\x90", "\x8d\x76\x00", "\x8d\x74\x26\x00",
                              "\x8d\x74\x26\x00\x90", "\x8d\xb6\x00\x00\x00\x00",
                              "\x8d\xb4\x26\x00\x00\x00\x00"}};
static const Nops NOPS_16 = {4, 2, {"", "\x90", "\x66\x90", "\x8d\x74\x00", "\x8d\xb4\x00\x00"}};

static bool is_conditional(JumpKind kind) {
    return kind == JUMP_CONDITIONAL || kind == JUMP_CONDITIONAL_32 || kind == JUMP_CONDITIONAL_16;
}

static unsigned distance_size(JumpKind kind, unsigned size) {
    return size == SHORT_JUMP_SIZE ? 1 : size - 1 - is_conditional(kind);
}

unsigned jump_distance_size(const Fragment *jump) {
    return distance_size(jump->form, jump->tail_size);
}

static bool is_for_64_bits(JumpKind kind) {
    return kind == JUMP_ALWAYS || kind == JUMP_CONDITIONAL;
}

void add_jump_fixup(Assembler *as, Fragment *jump, Symbol *target) {
    unsigned size = jump_distance_size(jump);
    Fixup fixup = {
        .value = {.plus = target, .modifier = jump->is_through_plt ? MODIFIER_PLT : 0},
        .position = {jump, jump->size + jump->tail_size - size},
        .at = jump->at,
        .kind = &FIELD_KINDS[is_for_64_bits(jump->form) ? FIELD_BRANCH : FIELD_NARROW_BRANCH],
        .type = as->machine->data_relocations[size],
        .bias = size};
    fixup_add(as, &fixup);
}

// `distance` is from the end of the jump.
static void write_jump_bytes(char *at, JumpKind kind, unsigned condition, unsigned size,
                             int64_t distance) {
    if (size == SHORT_JUMP_SIZE) {
        at[0] =
            (char)(is_conditional(kind) ? SHORT_CONDITIONAL_OPCODE | condition : SHORT_JUMP_OPCODE);
        at[1] = (char)distance;
        return;
    }
    if (is_conditional(kind))
        *at++ = ESCAPE_BYTE;
    *at++ = (char)(is_conditional(kind) ? LONG_CONDITIONAL_OPCODE | condition : LONG_JUMP_OPCODE);
    if (distance_size(kind, size) == 2)
        memcpy(at, &(uint16_t){distance}, 2);
    else
        store32(at, distance);
}

void write_jump(Assembler *as, char *at, const Fragment *jump) {
    int64_t distance = jump->target ? jump_distance(jump) - jump->tail_size : 0;
    if (is_for_64_bits(jump->form) && !fits_int32(distance))
        error_at(as, jump->at, "this jump goes further than 2 GiB");
    else if (jump_distance_size(jump) == 2 && !number_fits(distance, 2, true))
        error_at(as, jump->at, "this jump goes further than 64 KiB");
    write_jump_bytes(at, jump->form, jump->condition, jump->tail_size, distance);
}

// Writes a jump to the end of `size` bytes, and returns its own size.
static unsigned write_skip(char *at, uint64_t size, Mode mode) {
    bool is_short = size - SHORT_JUMP_SIZE <= INT8_MAX, has_prefix = !is_short && is_16_bit(mode);
    unsigned jump = is_short ? SHORT_JUMP_SIZE : JUMP_FORMS[JUMP_ALWAYS].long_size;
    *at = DATA_SIZE_BYTE;
    write_jump_bytes(at + has_prefix, JUMP_ALWAYS, 0, jump, size - has_prefix - jump);
    return has_prefix + jump;
}

// A long stretch begins with a jump over the rest.
void write_nops(const Assembler *as, char *at, uint64_t size, const Filler *filler) {
    Mode mode = filler->mode;
    const Nops *nops = is_16_bit(mode)                  ? &NOPS_16
                       : mode == MODE_32 && is_i386(as) ? &NOPS_32
                                                        : &MODERN_NOPS;
    unsigned longest =
        filler->longest_nop ? MIN(filler->longest_nop, nops->longest) : nops->longest;
    if (size / longest > nops->most_executed) {
        unsigned jump = write_skip(at, size, mode);
        at += jump;
        size -= jump;
    }
    for (; size > longest; size -= longest, at += longest)
        memcpy(at, nops->bytes[longest], longest);
    memcpy(at, nops->bytes[size], size);
}
