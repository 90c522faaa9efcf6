// A call through a pointer cannot be inlined. But if a profile shows that it nearly always reaches
// the same function, it can be guarded by a test, and the call of that function can:
//
//     result = compare(a, b);         result = compare == by_name ? by_name(a, b) : compare(a, b);
//
// The test makes this right whatever the profile says.
//
// Needs: to come before the order of inlining is chosen. Leaves: results in slots, to be promoted.
#include "cc1/ir/copy.h"
#include "cc1/opt/analysis/mentions.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"
#include "lib/base/map.h"

// In percent of the calls that come to the test.
enum { LEAST_SHARE = 45 };

static Text key_of(const uint32_t *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

// NULL if its body is not at hand.
static IrSymbol *function_known_as(uint32_t identity) {
    static Map symbols;
    static Arena keys;
    static size_t listed;
    for (; listed < ir_symbols.count; listed++) {
        const IrFunction *body = body_of(ir_symbols.items[listed]);
        if (body && body->profile.identity && !body->is_inline_only && !body->always_inline)
            map_put(&symbols, key_of(arena_copy(&keys, &body->profile.identity, sizeof identity)),
                    body->symbol);
    }
    IrSymbol *symbol = map_get(&symbols, key_of(&identity));
    return symbol && body_of(symbol) ? symbol : NULL;
}

// Calls with several results are rare, and so are those that are unwound.
static bool can_promote(const IrFunction *function, const Instruction *call) {
    return call->opcode == IR_CALL && call->call->likely_callees->percent &&
           ir_opcode(function, callee_of(call)) != IR_SYMBOL && !call->call->later_results[0] &&
           !call->call->lands && !call->call->forwards_arguments &&
           !(call->call->effects & EFFECT_RETURNS_TWICE);
}

// Puts a copy of the call in a new block. Its result goes through the slot, if there is one.
static BlockId add_call(IrFunction *function, Value model, Value callee, SlotId slot,
                        BlockId rest) {
    BlockId block = ir_new_block_after(function, ir_block(function, rest)->previous);
    Value call = ir_clone_instruction(function, function, model);
    ir_insert(function, call, block, 0);
    ir_operands(ir_at(function, call))[0] = callee;
    memset(ir_at(function, call)->call->likely_callees, 0,
           sizeof(IrLikelyCallee[IR_LIKELY_CALLEES]));
    IrBuilder builder = {function, block, .position = ir_at(function, call)->position};
    if (slot)
        build_store(&builder, ir_slot_address(function, slot), call, 0);
    ir_end_with_jump(function, block, rest, builder.position);
    return block;
}

typedef struct Guess {
    IrSymbol *symbol;
    float counts[2]; // of the calls that reach it, and of those that go on
} Guess;

static void guard(IrFunction *function, Value value, const Guess *guesses, int count) {
    Instruction call = *ir_at(function, value);
    Value pointer = ir_resolve(function, callee_of(&call));
    SlotId slot = call.type ? ir_new_slot(function, ir_size(call.type), ir_size(call.type)) : 0;
    BlockId test = call.block, rest = ir_split_block(function, call.next);
    for (int i = 0; i < count; i++) {
        Value callee = ir_symbol_address(function, guesses[i].symbol);
        BlockId direct = add_call(function, value, callee, slot, rest);
        BlockId other = i + 1 < count ? ir_new_block_after(function, direct)
                                      : add_call(function, value, pointer, slot, rest);
        IrBuilder builder = {function, test, .position = call.position};
        BUILD(&builder, IR_BRANCH, IR_VOID, build_compare(&builder, IF_EQUAL, pointer, callee));
        ir_attach_branch(function, test, direct, other);
        ir_set_counts(function, test, guesses[i].counts);
        test = other;
    }
    if (!slot) {
        ir_delete(function, value);
        return;
    }
    IrBuilder after = ir_at_start(function, rest);
    after.position = call.position;
    ir_replace(function, value, build_load(&after, call.type, ir_slot_address(function, slot), 0));
}

static bool promote(IrFunction *function, Value value) {
    const Instruction *call = ir_at(function, value);
    Guess guesses[IR_LIKELY_CALLEES];
    int count = 0;
    uint32_t left = 100;
    for (int i = 0; i < IR_LIKELY_CALLEES; i++) {
        IrLikelyCallee likely = call->call->likely_callees[i];
        IrSymbol *symbol = likely.percent ? function_known_as(likely.identity) : NULL;
        if (!symbol || likely.percent > left || 100 * likely.percent < LEAST_SHARE * left)
            break;
        left -= likely.percent;
        guesses[count++] = (Guess){symbol, {(float)likely.percent, (float)left}};
        REMARK(ABOUT_FUNCTIONS, REMARK_OPTIMIZED, function, call->position,
               "%u%% of these calls through a pointer reach '%s', so that is tested for and called "
               "by name",
               likely.percent, symbol->name);
    }
    if (count)
        guard(function, value, guesses, count);
    return count;
}

// Going backwards, no instruction is moved to a new block twice.
bool promote_calls(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        for (Value value = ir_block(function, block)->last, previous; value; value = previous) {
            previous = ir_at(function, value)->previous;
            if (can_promote(function, ir_at(function, value)))
                has_changed |= promote(function, value);
        }
    }
    return has_changed;
}
