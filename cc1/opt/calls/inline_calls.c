// Replaces a call with a copy of the callee's body, and tells each call that is left what is known
// of its callee's effects.
//
// A call is inlined if it must be, if that makes the program smaller, as when a static function has
// one caller, or if the callee is small. What counts as small grows where the programmer asked for
// inlining, where arguments are constant, and in loops.
//
// Needs: a summary on each callee that may be inlined. Leaves: results in slots, to be promoted.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/passes.h"

// Sizes are those of instruction_size, less that of the call.
enum {
    FUNCTION_OVERHEAD = 4,
    SMALL = 12,
    SMALL_IF_DECLARED = 60,
    CONSTANT_BONUS = 10,
    HOT_SHARE = 4, // a call is hot if it is made on one turn of its loop in so many
    HOT_FACTOR = 3,
    LARGEST_MOVED = 1500,
    LARGEST_CALLER = 12000,
    LEAST_GROWTH = 600, // a caller may grow by this much, and by its own size
    SMALL_FRAME = 512,
    FRAME_GROWTH = 8,
};

typedef struct Inliner {
    IrFunction *function;
    Arena *scratch;
    Loops loops; // this and the next two are found when there is first a choice to make
    unsigned size;
    uint64_t frame_size;
    unsigned room;  // how much more the function may grow by copying
    uint32_t clock; // later than every lifetime so far
} Inliner;

static IrFunction *known_callee(const IrFunction *function, const Instruction *call) {
    const IrSymbol *symbol = direct_callee(function, call);
    return symbol && symbol->function && symbol->function->summary && symbol->function != function
               ? symbol->function
               : NULL;
}

// ---- Deciding

static void survey_caller(Inliner *inliner) {
    IrFunction *function = inliner->function;
    inliner->loops = find_loops(function, inliner->scratch);
    estimate_frequencies(function, &inliner->loops, inliner->scratch);
    inliner->frame_size = measure_frame(function);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            inliner->size += instruction_size(function, ir_at(function, value));
    inliner->room = LEAST_GROWTH + inliner->size;
}

static int small_size_for(const Inliner *inliner, const Instruction *call,
                          const IrFunction *callee) {
    const IrFunction *function = inliner->function;
    int limit = callee->declared_inline ? SMALL_IF_DECLARED : SMALL;
    if (level_of(function) == OPTIMIZE_BASIC)
        return callee->declared_inline ? SMALL : 0;
    if (optimizing_for_size(function) || call->call->effects & (EFFECT_COLD | EFFECT_NO_RETURN) ||
        function->symbol->effects & EFFECT_COLD ||
        ir_terminator(function, call->block)->opcode == IR_UNREACHABLE)
        return 0;
    for (uint32_t i = 1; i < call->operand_count; i++)
        if (i <= MOST_TELLING_PARAMETERS && callee->summary->telling_parameters >> (i - 1) & 1 &&
            ir_has(ir_at(function, ir_operands(call)[i]), OP_FLOATING))
            limit += CONSTANT_BONUS;
    float turns = ir_block(function, loop_of(&inliner->loops, call->block)->header)->frequency;
    bool is_hot = inliner->loops.innermost[call->block] &&
                  HOT_SHARE * ir_block(function, call->block)->frequency >= turns;
    return is_hot ? limit * HOT_FACTOR : limit;
}

static bool pays_to_inline(Inliner *inliner, const Instruction *call, const IrFunction *callee) {
    const Summary *summary = callee->summary;
    const IrSymbol *symbol = callee->symbol;
    int growth = (int)summary->size - (int)instruction_size(inliner->function, call);
    if (growth <= 0 && summary->frame_size <= SMALL_FRAME)
        return true;
    if (growth > LARGEST_MOVED)
        return false;
    if (!inliner->loops.count)
        survey_caller(inliner);
    if (inliner->size + growth > LARGEST_CALLER ||
        summary->frame_size > SMALL_FRAME + FRAME_GROWTH * inliner->frame_size)
        return false;
    bool vanishes = symbol->linkage == LINK_LOCAL && !symbol->is_kept &&
                    (int64_t)growth * symbol->mentions <= summary->size + FUNCTION_OVERHEAD;
    if (!vanishes &&
        (growth > small_size_for(inliner, call, callee) || growth > (int)inliner->room))
        return false;
    inliner->size += growth;
    inliner->room -= vanishes ? 0 : growth;
    return true;
}

static bool should_inline(Inliner *inliner, const Instruction *call, const IrFunction *callee) {
    if (!can_expand(inliner->function, call, callee))
        return false;
    if (callee->always_inline)
        return true;
    // Any definition of an inline function will do, even where another may take its place.
    bool is_reliable = is_final_definition(callee->symbol) ||
                       (callee->declared_inline && callee->symbol->linkage != LINK_WEAK);
    return is_reliable && !callee->symbol->never_inline && !callee->summary->needs_own_frame &&
           !call->call->error && !call->call->warning && !inliner->function->calls_setjmp &&
           settings_allow_inlining(inliner->function->settings, callee->settings) &&
           (inliner->function->is_flattened || pays_to_inline(inliner, call, callee));
}

// ---- Sharing the frame

// The slots of one inlined body never live at the same time as those of another.
static void renew_lifetimes(Inliner *inliner, SlotId first) {
    uint32_t start = ++inliner->clock;
    Slot *slots = inliner->function->slots.items, *end = slots + inliner->function->slots.count;
    for (Slot *slot = slots + first; slot < end; slot++)
        inliner->clock = MAX(inliner->clock, start + slot->lifetime_end);
    inliner->clock++;
    for (Slot *slot = slots + first; slot < end; slot++) {
        slot->lifetime_start = slot->lifetime_end ? start + slot->lifetime_start : start;
        slot->lifetime_end = slot->lifetime_end ? start + slot->lifetime_end : inliner->clock;
    }
}

// Nothing says where among the caller's own lifetimes a call lies. So either its slots go on
// sharing memory or the callees' do, whichever are larger.
static void choose_sharing_slots(IrFunction *function, SlotId first_inlined,
                                 uint64_t inlined_size) {
    uint64_t own_size = 0;
    Slot *slots = function->slots.items;
    for (SlotId id = 1; id < first_inlined; id++)
        own_size += slots[id].lifetime_end && !slots[id].is_dead ? slots[id].size : 0;
    for (SlotId id = 1; id < function->slots.count; id++)
        if ((id < first_inlined) == (own_size < inlined_size))
            slots[id].lifetime_end = 0;
}

// ---- The pass

// Tells whether the call has just turned out never to return, and so ends its block.
static bool apply_summary(IrFunction *function, Value value, const Summary *summary) {
    IrCall *call = ir_at(function, value)->call;
    if (call->lands) // it comes back whatever the callee does
        return false;
    IrEffects learnt = summary->effects & ~call->effects & ~(call->blocks ? EFFECT_NO_READS : 0);
    call->effects |= learnt;
    return learnt & EFFECT_NO_RETURN;
}

static void end_after_call(IrFunction *function, Value call) {
    IrBuilder builder = ir_after(function, call);
    ir_split_block(function, builder.before);
    builder.before = 0;
    build_operation(&builder, IR_UNREACHABLE, IR_VOID, NULL, 0);
}

bool inline_calls(IrFunction *function, Arena *scratch) {
    typedef struct Site {
        Value call;
        const IrFunction *callee; // or NULL for a call that stays, but never returns
    } Site;
    Inliner inliner = {.function = function, .scratch = scratch};
    VECTOR(Site) sites = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *call = ir_at(function, value);
            const IrFunction *callee =
                call->opcode == IR_CALL ? known_callee(function, call) : NULL;
            bool ends_block = callee && apply_summary(function, value, callee->summary);
            if (callee && should_inline(&inliner, call, callee))
                VECTOR_PUSH(sites, (Site){value, callee});
            else if (ends_block)
                VECTOR_PUSH(sites, (Site){value, NULL});
        }
    }
    // Going backwards, no instruction is moved to a new block twice.
    SlotId first_inlined = function->slots.count;
    uint64_t inlined_size = 0;
    for (size_t i = sites.count; i--;) {
        Site site = sites.items[i];
        SlotId first_slot = function->slots.count;
        if (site.callee) {
            expand_call(function, site.call, site.callee, scratch);
            renew_lifetimes(&inliner, first_slot);
            inlined_size += site.callee->summary->frame_size;
        } else {
            end_after_call(function, site.call);
        }
    }
    bool has_changed = sites.count;
    if (has_changed)
        choose_sharing_slots(function, first_inlined, inlined_size);
    VECTOR_FREE(sites);
    return has_changed;
}
