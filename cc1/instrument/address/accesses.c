// Puts an IR_CHECK_ACCESS before each load and store, unless it is needless. That is so in two
// cases:
//
//   - The address is a variable's plus an offset that cannot be too large, as in table[byte].
//   - The same bytes have been tested on every path to here, and nothing since can have freed them.
//
// For the second, time is cut into epochs, and a new one starts at each call that may change the
// shadow. A block carries on the epoch of its predecessors if they all end in the same one. A test
// serves for a later access if it is of the same epoch, and its block dominates the access.
//
// A loop in which no epoch starts has its unchanging addresses tested once, before it.
#include "cc1/instrument/address/address.h"
#include "cc1/opt/loops/loop_shape.h"

enum { DEEPEST_SUM = 6, KNOWN_TESTS = 512, WIDEST_TEST = 16, LONGEST_INLINE = 2 * WIDEST_TEST };

// ---- Addresses that cannot be wrong

// The most that the value can be as an unsigned number, or UINT32_MAX if that is no less.
static uint64_t upper_bound(const IrFunction *function, Value value, int depth) {
    const Instruction *instruction = ir_at(function, value);
    uint64_t widest =
        ir_size(instruction->type) < 4 ? (1U << 8 * ir_size(instruction->type)) - 1 : UINT32_MAX;
    if (instruction->opcode == IR_CONSTANT)
        return MIN((uint64_t)instruction->integer, widest);
    if (depth > DEEPEST_SUM || !ir_has(instruction, OP_PURE) || instruction->operand_count > 2 ||
        !ir_is_integer(ir_type_of(function, left_of(instruction))))
        return widest;
    uint64_t left = upper_bound(function, left_of(instruction), depth + 1), bound = widest;
    uint64_t right = instruction->operand_count == 2
                         ? upper_bound(function, right_of(instruction), depth + 1)
                         : 0;
    unsigned bits = 8 * ir_size(ir_type_of(function, left_of(instruction)));
    int64_t count;
    switch (instruction->opcode) {
    case IR_ZERO_EXTEND: bound = left; break;
    case IR_SIGN_EXTEND: bound = left >> (bits - 1) ? widest : left; break;
    case IR_AND: bound = MIN(left, right); break;
    case IR_ADD:
    case IR_OR:
    case IR_XOR: bound = left + right; break;
    case IR_MULTIPLY: bound = left * right; break;
    case IR_SHIFT_LEFT: bound = right < 32 ? left << right : widest; break;
    case IR_SHIFT_RIGHT_UNSIGNED:
        if (ir_is_constant(function, right_of(instruction), &count) && count > 0 && count < bits)
            bound = (left < UINT32_MAX ? left : UINT64_MAX >> (64 - bits)) >> count;
        break;
    default: break;
    }
    return MIN(bound, widest);
}

static uint64_t size_of_variable(const IrFunction *function, const Instruction *start) {
    if (start->opcode == IR_SLOT)
        return function->slots.items[start->slot].size;
    return start->opcode == IR_SYMBOL && start->symbol->linkage != LINK_WEAK ? start->symbol->size
                                                                             : 0;
}

static bool is_within_variable(const IrFunction *function, Value address, uint64_t size) {
    uint64_t offset = 0;
    const Instruction *part = ir_at(function, address);
    for (int i = 0; i < DEEPEST_SUM && part->opcode == IR_ADD; i++) {
        Value start = left_of(part), distance = right_of(part);
        if (ir_opcode(function, distance) == IR_SLOT ||
            ir_opcode(function, distance) == IR_SYMBOL) {
            start = distance;
            distance = left_of(part);
        }
        uint64_t most = upper_bound(function, distance, 0);
        if (most == UINT32_MAX)
            return false;
        offset += most;
        part = ir_at(function, start);
    }
    // The optimiser keeps the address of a symbol in a register by copying it.
    if (part->opcode == IR_COPY)
        part = ir_at(function, operand_of(part));
    return range_fits(offset, size, size_of_variable(function, part));
}

// At its first operand; 0 if it does not touch memory there.
static uint64_t accessed_size(const IrFunction *function, const Instruction *access) {
    switch (access->opcode) {
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return access->size;
    case IR_LOAD:
    case IR_STORE:
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE: return ir_size(ir_accessed_type(function, access));
    default: return 0;
    }
}

// ---- Tests that have been made

typedef struct Test {
    Value base, index;
    int64_t offset;
    uint64_t size;
    BlockId block;
    uint32_t epoch;
} Test;

typedef struct Checker {
    IrFunction *function;
    Loops loops;                // only in an optimised function
    const bool *changing_loops; // by loop: whether an epoch starts in it
    BlockId *certain_blocks;    // by loop: its last_on_every_turn, once that has been needed
    Test *known;                // a cache, in which a newer test displaces an older
    uint32_t epoch, epoch_count;
} Checker;

// The optimiser gives each user its own copy of an address, so addresses are compared by their
// parts.
static Test test_for(const Checker *checker, Value address) {
    const IrFunction *function = checker->function;
    Test test = {.base = address, .epoch = checker->epoch};
    for (int i = 0; i < DEEPEST_SUM && ir_opcode(function, test.base) == IR_ADD; i++) {
        const Instruction *sum = ir_at(function, test.base);
        int64_t constant;
        if (ir_is_constant(function, right_of(sum), &constant))
            test.offset = (int64_t)((uint64_t)test.offset + constant);
        else if (!test.index)
            test.index = right_of(sum);
        else
            break;
        test.base = left_of(sum);
    }
    return test;
}

static bool was_tested(Checker *checker, BlockId block, Test test) {
    uint32_t hash = test.base * 37 + test.index * 101 + (uint32_t)test.offset * 13;
    Test *known = &checker->known[hash % KNOWN_TESTS];
    if (known->epoch == test.epoch && known->base == test.base && known->index == test.index &&
        known->offset == test.offset && known->size >= test.size &&
        (known->block == block || dominates(&checker->loops.dominators, known->block, block)))
        return true;
    *known = test;
    return false;
}

static bool starts_epoch(const IrFunction *function, const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_CALL: return !keeps_shadow(function, instruction);
    case IR_EXCHANGE: // another thread may free what this one has let go of
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_BEGIN_SCOPE:
    case IR_END_SCOPE:
    case IR_ALLOCATE:
    case IR_RESTORE_STACK: return true;
    default: return instruction->flags & IR_ATOMIC;
    }
}

// ---- Making tests

Site site_of(const IrFunction *function, const Instruction *instruction) {
    Position position = function->positions.items[instruction->position];
    return position.site ? *site_at(position.site)
                         : (Site){CHECK_ADDRESS, .range = {position.location, position.location}};
}

static void build_test(IrBuilder *builder, Value address, unsigned width, Site site) {
    Value test = BUILD(builder, IR_CHECK_ACCESS, IR_VOID, address,
                       build_site_address(builder, new_site(site)));
    ir_at(builder->function, test)->size = width;
}

// The last block that control must pass before it leaves the loop or goes round.
static BlockId last_on_every_turn(const IrFunction *function, const Loops *loops,
                                  const NaturalLoop *loop) {
    BlockId last = 0;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        BlockId id = loops->order[place];
        const Block *block = ir_block(function, id);
        for (uint32_t i = 0; i < block->successor_count; i++)
            if (block->successors[i] == loop->header ||
                !loop_contains(loops, loop, block->successors[i]))
                last = last ? common_dominator(&loops->dominators, last, id, loop->header) : id;
    }
    return last;
}

// The block before the loop, if the test can be made there; otherwise 0. That must be sure to lead
// to the access, or a correct program could be stopped.
static BlockId place_before_loop(Checker *checker, BlockId block, const Test *test) {
    const IrFunction *function = checker->function;
    const Loops *loops = &checker->loops;
    uint32_t index = loops->count ? loops->innermost[block] : 0;
    if (!index || checker->changing_loops[index])
        return 0;
    const NaturalLoop *loop = &loops->items[index];
    BlockId before = preheader_of(loops, loop);
    if (loop_contains(loops, loop, ir_at(function, test->base)->block) ||
        loop_contains(loops, loop, ir_at(function, test->index)->block) ||
        ir_terminator(function, before)->opcode != IR_JUMP)
        return 0;
    if (!checker->certain_blocks[index])
        checker->certain_blocks[index] = last_on_every_turn(function, loops, loop);
    return dominates(&loops->dominators, block, checker->certain_blocks[index]) ? before : 0;
}

// No margin is shorter than the widest test, so two of them can vouch for a small struct.
static void check_access(Checker *checker, Value access, Value address, unsigned kind) {
    IrFunction *function = checker->function;
    const Instruction *instruction = ir_at(function, access);
    uint64_t size = accessed_size(function, instruction);
    if (is_within_variable(function, address, size))
        return;
    Test test = test_for(checker, address);
    BlockId earlier = place_before_loop(checker, instruction->block, &test);
    test.size = size;
    test.block = earlier ? earlier : instruction->block;
    if (was_tested(checker, instruction->block, test))
        return;
    Site site = {CHECK_ADDRESS, kind, site_of(function, instruction).range, .detail = size};
    IrBuilder builder = ir_before(function, access);
    if (earlier) {
        builder.block = earlier;
        builder.before = ir_block(function, earlier)->last;
        address = test.index ? build_pointer_sum(&builder, test.base, test.index) : test.base;
        address = build_offset(&builder, address, test.offset);
    }
    if (size > LONGEST_INLINE) {
        BUILD_RUNTIME_CALL(&builder, "__mini_check_block", IR_VOID,
                           build_site_address(&builder, new_site(site)), address,
                           ir_constant(function, function->pointer_type, size));
        return;
    }
    unsigned width = MIN(1U << (31 - __builtin_clz(size)), WIDEST_TEST);
    build_test(&builder, address, width, site);
    site.kind |= ACCESS_AT_END;
    if (width < size)
        build_test(&builder, build_offset(&builder, address, (int64_t)size - 1), 1, site);
}

static void check_block(Checker *checker, BlockId block) {
    IrFunction *function = checker->function;
    FOR_EACH_INSTRUCTION (value, function, block) {
        Instruction instruction = *ir_at(function, value);
        if (starts_epoch(function, &instruction))
            checker->epoch = ++checker->epoch_count;
        if (!accessed_size(function, &instruction))
            continue;
        if (instruction.opcode == IR_COPY_MEMORY)
            check_access(checker, value, source_address_of(&instruction), 0);
        check_access(checker, value, address_of(&instruction),
                     instruction.opcode == IR_LOAD ? 0 : ACCESS_WRITES);
    }
}

// ---- The walk

// By loop: whether an epoch starts in it.
static bool *find_changing_loops(const IrFunction *function, const Loops *loops, Arena *scratch) {
    bool *changes = ARENA_ARRAY(scratch, bool, loops->count);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            changes[loops->innermost[block]] |= starts_epoch(function, ir_at(function, value));
    for (uint32_t loop = loops->count; --loop;)
        changes[loops->items[loop].parent] |= changes[loop];
    return changes;
}

// The one in which all its predecessors end, or 0.
static uint32_t inherited_epoch(const Checker *checker, BlockId id, const uint32_t *last_epochs) {
    const Block *block = ir_block(checker->function, id);
    uint32_t epoch = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        BlockId from = block->predecessors[i];
        if (dominates(&checker->loops.dominators, id, from) &&
            !checker->changing_loops[checker->loops.innermost[id]])
            continue;
        if (!last_epochs[from] || (epoch && epoch != last_epochs[from]))
            return 0;
        epoch = last_epochs[from];
    }
    return epoch;
}

void check_accesses(IrFunction *function, Arena *scratch) {
    Checker checker = {function, .known = ARENA_ARRAY(scratch, Test, KNOWN_TESTS)};
    if (!function->loops) {
        FOR_EACH_BLOCK (block, function) {
            checker.epoch = ++checker.epoch_count;
            check_block(&checker, block);
        }
        return;
    }
    checker.loops = find_loops(function, scratch);
    checker.certain_blocks = ARENA_ARRAY(scratch, BlockId, checker.loops.count);
    checker.changing_loops = find_changing_loops(function, &checker.loops, scratch);
    uint32_t *last_epochs = ARENA_ARRAY(scratch, uint32_t, function->blocks.count);
    for (uint32_t i = 0; i < checker.loops.dominators.count; i++) {
        BlockId block = checker.loops.dominators.order[i];
        uint32_t inherited = inherited_epoch(&checker, block, last_epochs);
        checker.epoch = inherited ? inherited : ++checker.epoch_count;
        check_block(&checker, block);
        last_epochs[block] = checker.epoch;
    }
}
