// Replaces a call with a copy of the callee's body. staying_calls.h is for the calls that are left.
//
// A call is inlined if it must be, if that makes the program smaller, as when a static function has
// one caller, or if the callee is small. What counts as small grows where the programmer asked for
// inlining, where arguments are constant, and in loops. It shrinks where there are many calls of a
// function that loops or calls in its turn, since a copy of that saves little of its time.
// With a profile, it follows from how often the call was made.
//
// Needs: a summary on each callee that may be inlined. Leaves: results in slots, to be promoted.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/calls/staying_calls.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"
#include "lib/base/buffer.h"

// Sizes are those of instruction_size, less that of the call.
enum {
    FUNCTION_OVERHEAD = 4,
    FORWARDING = 4, // what a body adds that only passes the call on
    SMALL = 12,
    SMALL_IF_DECLARED = 60,
    CONSTANT_BONUS = 10,
    HOT_SHARE = 4, // a call is hot if it is made on one turn of its loop in so many
    HOT_FACTOR = 3,
    RARE_SHARE =
        5, // outside loops, it is rare if fewer calls of the caller than one in so many make it
    GROWTH_FOR_ALL_CALLS = 250, // of one callee that loops or calls; or this, if it is declared
    GROWTH_FOR_ALL_IF_DECLARED = 750,
    LEAST_SHARE = 4, // however many calls it has, each keeps one part in so many of its limit
    // With a profile, the limit for a hot call grows with its count, from one of these to the
    // other.
    SMALL_IF_HOT = 60,
    SMALL_IF_HOTTEST = 600,
    LONG_CALL = 500, // in instructions run; beside that, the call itself costs nothing
    RARE_CALL = 200, // is made in one run of its caller in so many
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

typedef struct Verdict {
    bool inlines;
    const char *reason;
    int growth, limit; // if sizes decided it
} Verdict;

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

static int share_among_calls(const IrFunction *function, const IrFunction *callee, int limit) {
    int total = callee->declared_inline ? GROWTH_FOR_ALL_IF_DECLARED : GROWTH_FOR_ALL_CALLS;
    int share = total / (int)MAX(callee->symbol->mentions, 1);
    if (callee->summary->is_straight || is_allowed(function, MAY_GROW_CODE))
        return limit;
    return MIN(limit, MAX(share, limit / LEAST_SHARE));
}

static int count_telling_constants(const IrFunction *function, const Instruction *call,
                                   const IrFunction *callee) {
    int count = 0;
    for (uint32_t i = 1; i < call->operand_count && i <= MOST_TELLING_PARAMETERS; i++)
        count += callee->summary->telling_parameters >> (i - 1) & 1 &&
                 ir_has(ir_at(function, ir_operands(call)[i]), OP_FLOATING);
    return count;
}

static int small_size_for(const Inliner *inliner, const Instruction *call,
                          const IrFunction *callee) {
    const IrFunction *function = inliner->function;
    int limit = callee->declared_inline ? SMALL_IF_DECLARED : SMALL;
    if (level_of(function) == OPTIMIZE_BASIC)
        return callee->declared_inline ? SMALL : 0;
    if (is_hot_block(function, call->block) && !optimizing_for_size(function) &&
        (callee->summary->work < LONG_CALL || count_telling_constants(function, call, callee))) {
        float heat = runs_of(function, call->block) / function->profile.hot_count;
        return (int)MIN(SMALL_IF_HOT * heat, SMALL_IF_HOTTEST);
    }
    if (is_cold_block(function, call->block) || optimizing_for_size(function) ||
        call->call->effects & (EFFECT_COLD | EFFECT_NO_RETURN) ||
        function->symbol->effects & EFFECT_COLD ||
        ir_terminator(function, call->block)->opcode == IR_UNREACHABLE)
        return 0;
    float turns = ir_block(function, loop_of(&inliner->loops, call->block)->header)->frequency;
    bool is_hot = !has_profile(function) && inliner->loops.innermost[call->block] &&
                  HOT_SHARE * ir_block(function, call->block)->frequency >= turns;
    limit *= is_hot ? HOT_FACTOR : 1;
    limit += CONSTANT_BONUS * count_telling_constants(function, call, callee);
    // A body that is only for inlining may have no other definition, however rare the call.
    if (!inliner->loops.innermost[call->block] && !callee->summary->is_straight &&
        !callee->is_inline_only && RARE_SHARE * ir_block(function, call->block)->frequency < 1)
        limit /= LEAST_SHARE;
    return share_among_calls(function, callee, limit);
}

// The mentions of a symbol are not counted again until its caller is done, and each call in an
// always_inline function stands for many.
static int64_t count_calls(const IrFunction *function, const Instruction *call,
                           const IrSymbol *symbol) {
    int64_t copies = function->always_inline ? MAX(function->symbol->mentions, 1) : 1;
    return symbol->mentions + call->call->is_copy + copies - 1;
}

static Verdict weigh(Inliner *inliner, const Instruction *call, const IrFunction *callee) {
    const Summary *summary = callee->summary;
    const IrSymbol *symbol = callee->symbol;
    int growth = (int)summary->size - (int)instruction_size(inliner->function, call);
    if (growth <= 0 && summary->frame_size <= SMALL_FRAME)
        return (Verdict){true, .reason = "its body is no larger than the call"};
    // Programs count on this, and may have no other definition.
    if (growth <= FORWARDING && callee->is_inline_only && !summary->frame_size)
        return (Verdict){true, .reason = "it does little but make another call"};
    if (growth > LARGEST_MOVED)
        return (Verdict){false, .reason = "it is too large", growth, LARGEST_MOVED};
    if (!inliner->loops.count)
        survey_caller(inliner);
    if (inliner->size + growth > LARGEST_CALLER)
        return (Verdict){false, .reason = "the caller is too large"};
    if (summary->frame_size > SMALL_FRAME + FRAME_GROWTH * inliner->frame_size)
        return (Verdict){false,
                         .reason = "its variables would make the caller's frame much larger"};
    bool is_hot = is_hot_block(inliner->function, call->block);
    if (inliner->function->profile.calls && !is_hot && growth > SMALL &&
        RARE_CALL * ir_block(inliner->function, call->block)->frequency < 1)
        return (Verdict){false, .reason = "the profile shows that the call is seldom made"};
    if (symbol->linkage == LINK_LOCAL && !symbol->is_kept &&
        growth * count_calls(inliner->function, call, symbol) <=
            summary->size + FUNCTION_OVERHEAD) {
        inliner->size += growth;
        return (Verdict){
            true, .reason = symbol->mentions == 1
                                ? "this is its only call"
                                : "copies for all its calls take less room than the function"};
    }
    int limit = small_size_for(inliner, call, callee);
    if (growth > limit)
        return (Verdict){false,
                         .reason = limit ? "it is too large" : "size matters more than speed here",
                         growth, limit};
    if (growth > (int)inliner->room && !is_hot)
        return (Verdict){false, .reason = "the caller has grown enough"};
    inliner->size += growth;
    inliner->room -= is_hot ? 0 : growth;
    return (Verdict){true, .reason = is_hot ? "the call is hot" : "it is small", growth, limit};
}

// Why a call that could be inlined may not be, or NULL.
static const char *objection_to(const IrFunction *function, const Instruction *call,
                                const IrFunction *callee) {
    // Any definition of an inline function will do, even where another may take its place.
    if (!is_final_definition(callee->symbol) &&
        (!callee->declared_inline || callee->symbol->linkage == LINK_WEAK))
        return "another definition may take its place when the program is linked or loaded";
    if (callee->symbol->never_inline || call->call->error || call->call->warning)
        return "an attribute or an option forbids it";
    if (callee->summary->needs_own_frame)
        return "it needs a stack frame of its own";
    if (function->calls_setjmp)
        return "the caller calls setjmp";
    if (!settings_allow_inlining(function->settings, callee->settings,
                                 callee->summary->has_floating))
        return "the options for one of the two forbid it";
    return NULL;
}

static Verdict judge(Inliner *inliner, const Instruction *call, const IrFunction *callee) {
    const char *obstacle = obstacle_to_expanding(inliner->function, call, callee);
    if (!obstacle && callee->always_inline)
        return (Verdict){true, .reason = "it is always_inline"};
    if (obstacle || (obstacle = objection_to(inliner->function, call, callee)))
        return (Verdict){false, .reason = obstacle};
    if (inliner->function->is_flattened)
        return (Verdict){true, .reason = "the caller has the attribute flatten"};
    return weigh(inliner, call, callee);
}

// ---- Telling the user

static void explain(const IrFunction *function, const Instruction *call, Verdict verdict) {
    RemarkKind kind = verdict.inlines ? REMARK_OPTIMIZED : REMARK_MISSED;
    if (!wants_remarks(ABOUT_INLINING, kind))
        return;
    Buffer figures = {0};
    if (verdict.growth)
        put_format(&figures, " (it adds about %d instructions, and the limit here is %d)",
                   verdict.growth, verdict.limit);
    if (has_profile(function))
        put_format(&figures, "; the call was made about %.0f times",
                   (double)runs_of(function, call->block));
    write_remark(ABOUT_INLINING, kind, function, call->position,
                 "'%s' is %sinlined into '%s': %s%s", direct_callee(function, call)->name,
                 verdict.inlines ? "" : "not ", function->symbol->name, verdict.reason,
                 buffer_string(&figures));
    buffer_free(&figures);
}

static void explain_unknown_callee(const IrFunction *function, const Instruction *call) {
    const IrSymbol *symbol = direct_callee(function, call);
    if (!symbol)
        REMARK(ABOUT_INLINING, REMARK_MISSED, function, call->position,
               "nothing is inlined into '%s' here: the call is through a pointer",
               function->symbol->name);
    else
        explain(function, call,
                (Verdict){false, .reason = symbol->function ? "it is recursive"
                                                            : "its body is not at hand"});
}

static bool should_inline(Inliner *inliner, const Instruction *call, const IrFunction *callee) {
    Verdict verdict = judge(inliner, call, callee);
    explain(inliner->function, call, verdict);
    return verdict.inlines;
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

static void mark_copied_calls(IrFunction *function, Value first, const IrSymbol *callee) {
    if (callee->linkage == LINK_LOCAL && callee->mentions == 1) // they have only been moved
        return;
    for (Value value = first; value < function->instructions.count; value++)
        if (ir_opcode(function, value) == IR_CALL)
            ir_at(function, value)->call->is_copy = true;
}

bool inline_calls(IrFunction *function, Arena *scratch) {
    typedef struct Site {
        Value call;
        const IrFunction *callee; // or NULL for a call that stays, but never returns
    } Site;
    Inliner inliner = {.function = function, .scratch = scratch};
    VECTOR(Site) sites = {0};
    bool has_constant_results = false;
    if (has_profile(function))
        survey_caller(&inliner);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *call = ir_at(function, value);
            if (call->opcode != IR_CALL)
                continue;
            const IrFunction *callee = known_callee(function, call);
            if (!callee && wants_remarks(ABOUT_INLINING, REMARK_MISSED))
                explain_unknown_callee(function, call);
            bool ends_block = callee && learn_effects(function, value, callee->summary);
            if (callee && should_inline(&inliner, call, callee))
                VECTOR_PUSH(sites, (Site){value, callee});
            else if (ends_block)
                VECTOR_PUSH(sites, (Site){value, NULL});
            else if (callee)
                has_constant_results |= callee->summary->has_constant_result;
        }
    }
    bool has_changed = has_constant_results && use_constant_results(function);
    // Going backwards, no instruction is moved to a new block twice.
    SlotId first_inlined = function->slots.count;
    uint64_t inlined_size = 0;
    for (size_t i = sites.count; i--;) {
        Site site = sites.items[i];
        SlotId first_slot = function->slots.count;
        if (site.callee) {
            Value first_copied = function->instructions.count;
            expand_call(function, site.call, site.callee, scratch);
            mark_copied_calls(function, first_copied, site.callee->symbol);
            renew_lifetimes(&inliner, first_slot);
            inlined_size += site.callee->summary->frame_size;
        } else {
            end_after_call(function, site.call);
        }
    }
    has_changed |= sites.count != 0;
    if (sites.count)
        choose_sharing_slots(function, first_inlined, inlined_size);
    VECTOR_FREE(sites);
    return has_changed;
}
