#include "as/object/passes.h"
#include "as/x86/jumps.h"
#include "tests/unit/unit.h"

enum { JUMP_COUNT = 400 };

// Lays out random jumps, and checks that each short one reaches. Without padding, none may be long
// that could have been short.
static void check_random_jumps(uint64_t seed, bool has_padding) {
    Assembler *as = allocate_zeroed(1, sizeof *as);
    as->machine = &x86_64_machine;
    symbols_start(as);
    sections_start(as);
    Section *text = as->current.section;
    Symbol *labels[JUMP_COUNT];
    Fragment *jumps[JUMP_COUNT];
    for (int i = 0; i < JUMP_COUNT; i++) {
        labels[i] = symbol_at(as, current_position(as));
        section_fill(as, text, unit_random(&seed) % 12, NOP_OPCODE, 1);
        jumps[i] = section_add_tail(as, text, TAIL_JUMP);
        jumps[i]->form = JUMP_ALWAYS;
        jumps[i]->is_short = true;
        if (has_padding && unit_random(&seed) % 8 == 0)
            section_align(as, text, (Filler){.amount.number = 16});
    }
    for (int i = 0; i < JUMP_COUNT; i++) {
        int target = i + (int)(unit_random(&seed) % 41) - 20;
        jumps[i]->target = labels[MIN(MAX(target, 0), JUMP_COUNT - 1)];
    }
    lay_out(as);
    for (int i = 0; i < JUMP_COUNT; i++) {
        const Fragment *jump = jumps[i];
        int64_t distance = label_address(jump->target) - tail_address(jump);
        distance -= distance > 0 ? jump->tail_size : SHORT_JUMP_SIZE;
        if (jump->tail_size == SHORT_JUMP_SIZE || !has_padding)
            ck_assert(fits_int8(distance) == (jump->tail_size == SHORT_JUMP_SIZE));
    }
}

UNIT_TEST(jumps_are_short_when_they_reach) {
    for (uint64_t seed = 1; seed <= 40; seed++)
        check_random_jumps(seed, seed % 2);
}
