// Replaces a call with a copy of the callee's body, and tells each call that is left what is known
// of its callee's effects.
//
// A call is inlined if it must be, if that makes the program smaller, as when a static function has
// one caller, or if the callee is small. What counts as small grows where the programmer asked for
// inlining, where arguments are constant, and in loops.
//
// Needs: a summary on each callee that may be inlined. Leaves: results in slots, to be promoted.
#include "cc1/ir/copy.h"
#include "cc1/opt/frequency.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/properties.h"
#include "cc1/opt/summary.h"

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
    LARGEST_RECURSIVE = 40,
    LARGEST_UNFOLDED = 160,
    DEEPEST_UNFOLDING = 6,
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

// A call without a prototype may pass anything.
static bool fits_call(const IrFunction *function, const Instruction *call,
                      const IrFunction *callee) {
    const IrType *results = callee->summary->results;
    if (call->operand_count <= callee->parameters.count || call->call->forwards_arguments ||
        (results[0] && call->type &&
         (call->type != results[0] || call->call->second_result != results[1])))
        return false;
    for (size_t i = 0; i < callee->parameters.count; i++) {
        IrParameter parameter = callee->parameters.items[i];
        IrBlockArgument block = call->call->blocks ? call->call->blocks[i] : (IrBlockArgument){0};
        if (parameter.slot
                ? !block.alignment || block.size != callee->slots.items[parameter.slot].size
                : block.alignment ||
                      ir_type_of(function, ir_operands(call)[i + 1]) != parameter.type)
            return false;
    }
    return true;
}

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
    if (options.optimization == OPTIMIZE_BASIC)
        return callee->declared_inline ? SMALL : 0;
    if (optimizing_for_size() || call->call->effects & (EFFECT_COLD | EFFECT_NO_RETURN) ||
        function->symbol->effects & EFFECT_COLD ||
        ir_terminator(function, call->block)->opcode == IR_UNREACHABLE)
        return 0;
    for (uint32_t i = 1; i < call->operand_count; i++)
        if (i <= 32 && callee->summary->telling_parameters >> (i - 1) & 1 &&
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
    if (!callee->summary->can_be_copied || callee->summary->is_recursive ||
        !fits_call(inliner->function, call, callee))
        return false;
    if (callee->always_inline)
        return true;
    // Any definition of an inline function will do, even where another may take its place.
    bool is_reliable = is_final_definition(callee->symbol) ||
                       (callee->declared_inline && callee->symbol->linkage != LINK_WEAK);
    return is_reliable && !callee->never_inline && !callee->summary->needs_own_frame &&
           !call->call->error && !call->call->warning && !inliner->function->calls_setjmp &&
           !options.no_inline && options.optimization != OPTIMIZE_DEBUG &&
           pays_to_inline(inliner, call, callee);
}

// ---- Copying

typedef struct Expansion {
    Copier copier;
    Instruction call;
    IrBuilder at_call;
    BlockId rest;      // what follows the call
    SlotId results[2]; // or 0 where the caller wants none
} Expansion;

static void pass_arguments(Expansion *expansion) {
    Copier *copier = &expansion->copier;
    const IrFunction *callee = copier->from;
    const Value *arguments = ir_operands(&expansion->call) + 1;
    FOR_EACH_INSTRUCTION (value, callee, callee->first_block) {
        if (ir_opcode(callee, value) != IR_PARAMETER)
            break;
        copier->values[value] = arguments[ir_at(callee, value)->index];
    }
    for (size_t i = 0; i < callee->parameters.count; i++) {
        if (!callee->parameters.items[i].slot)
            continue;
        SlotId slot = ir_copy_slot(copier, callee->parameters.items[i].slot);
        copier->to->slots.items[slot].is_parameter = false;
        build_copy_memory(&expansion->at_call, ir_slot_address(copier->to, slot), arguments[i],
                          copier->to->slots.items[slot].size, 0);
    }
}

// For __builtin_va_arg_pack: appends the arguments that the callee has no parameters for.
static void forward_arguments(const Expansion *expansion, Value value) {
    IrFunction *function = expansion->copier.to;
    const Instruction *outer = &expansion->call;
    Instruction *inner = ir_at(function, value);
    uint32_t named = expansion->copier.from->parameters.count, own = inner->operand_count;
    uint32_t extra = outer->operand_count - 1 - named;
    Value *operands = ARENA_ARRAY(&function->arena, Value, own + extra);
    IrBlockArgument *blocks = ARENA_ARRAY(&function->arena, IrBlockArgument, own + extra);
    memcpy(operands, ir_operands(inner), own * sizeof *operands);
    memcpy(operands + own, ir_operands(outer) + 1 + named, extra * sizeof *operands);
    if (inner->call->blocks)
        memcpy(blocks, inner->call->blocks, (own - 1) * sizeof *blocks);
    if (outer->call->blocks)
        memcpy(blocks + own - 1, outer->call->blocks + named, extra * sizeof *blocks);
    inner->call->blocks = inner->call->blocks || outer->call->blocks ? blocks : NULL;
    inner->call->forwards_arguments = false;
    inner->operand_count += extra;
    inner->many = operands;
    if (inner->operand_count <= IR_INLINE_OPERANDS)
        memcpy(inner->few, operands, inner->operand_count * sizeof *operands);
}

static void return_to_caller(const Expansion *expansion, Value value) {
    IrFunction *function = expansion->copier.to;
    Instruction exit = *ir_at(function, value);
    IrBuilder builder = ir_before(function, value);
    for (uint32_t i = 0; i < exit.operand_count; i++)
        if (expansion->results[i])
            build_store(&builder, ir_slot_address(function, expansion->results[i]), exit.few[i], 0);
    ir_delete(function, value);
    ir_end_with_jump(function, exit.block, expansion->rest, exit.position);
}

// Tells the callee's __builtin_object_size which member its parameter points into. An address that
// has left the member belongs to something else.
static void pass_member_rooms(const Expansion *expansion, BlockId original) {
    const IrFunction *callee = expansion->copier.from;
    FOR_EACH_INSTRUCTION (value, callee, original) {
        if (ir_opcode(callee, value) != IR_OBJECT_SIZE)
            continue;
        int64_t offset = 0;
        const Instruction *base =
            ir_at(callee, strip_offset(callee, ir_operand(callee, value, 0), &offset));
        if (base->opcode != IR_PARAMETER || base->index >= IR_MEASURED_ARGUMENTS)
            continue;
        uint64_t room = expansion->call.call->member_rooms[base->index];
        if ((uint64_t)offset < room)
            ir_at(expansion->copier.to, expansion->copier.values[value])->size = room - offset;
    }
}

static void adapt_instruction(const Expansion *expansion, Value value) {
    IrFunction *function = expansion->copier.to;
    const Instruction *instruction = ir_at(function, value);
    size_t extra = expansion->call.operand_count - 1 - expansion->copier.from->parameters.count;
    if (instruction->opcode == IR_RETURN)
        return_to_caller(expansion, value);
    else if (instruction->opcode == IR_CALL && instruction->call->forwards_arguments)
        forward_arguments(expansion, value);
    else if (instruction->opcode == IR_EXTRA_ARGUMENT_COUNT)
        ir_replace(function, value, ir_constant(function, IR_I32, extra));
}

// Returns the slot that the result is to come through.
static SlotId receive_result(IrFunction *function, BlockId rest, Value result) {
    IrType type = ir_type_of(function, result);
    if (type == IR_VOID) {
        ir_delete(function, result);
        return 0;
    }
    SlotId slot = ir_new_slot(function, ir_size(type), ir_size(type));
    IrBuilder builder = ir_at_start(function, rest);
    builder.position = ir_at(function, result)->position;
    ir_replace(function, result, build_load(&builder, type, ir_slot_address(function, slot), 0));
    return slot;
}

static uint32_t open_scope(IrFunction *function, const IrFunction *callee, uint32_t position) {
    Position site = function->positions.items[position];
    if (!callee->description)
        return site.scope;
    VECTOR_PUSH(function->scopes, (IrScope){site.scope, callee->description, site.location});
    return function->scopes.count - 1;
}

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

static void expand_call(Inliner *inliner, Value call, const IrFunction *callee) {
    IrFunction *function = inliner->function;
    Expansion expansion = {ir_begin_copy(function, callee, inliner->scratch),
                           .call = *ir_at(function, call)};
    BlockId block = expansion.call.block;
    SlotId first_slot = function->slots.count;
    expansion.rest = ir_split_block(function, ir_after(function, call).before);
    if (ir_at(function, call)->next)
        expansion.results[1] =
            receive_result(function, expansion.rest, ir_at(function, call)->next);
    expansion.results[0] = receive_result(function, expansion.rest, call);
    expansion.at_call = (IrBuilder){function, block, .position = expansion.call.position};
    if (callee->summary->grows_stack) { // a real return would have freed it
        IrBuilder after = ir_at_start(function, expansion.rest);
        Value stack = build_operation(&expansion.at_call, IR_SAVE_STACK, IR_I64, NULL, 0);
        BUILD(&after, IR_RESTORE_STACK, IR_VOID, stack);
    }
    pass_arguments(&expansion);
    ir_copy_body(&expansion.copier, block, open_scope(function, callee, expansion.call.position));
    ir_end_with_jump(function, block, expansion.copier.blocks[callee->first_block],
                     expansion.call.position);
    FOR_EACH_BLOCK (original, callee) {
        pass_member_rooms(&expansion, original);
        FOR_EACH_INSTRUCTION (value, function, expansion.copier.blocks[original])
            adapt_instruction(&expansion, value);
    }
    renew_lifetimes(inliner, first_slot);
    function->has_stack_guard |= callee->has_stack_guard && callee->summary->frame_size;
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
        if (site.callee)
            expand_call(&inliner, site.call, site.callee);
        else
            end_after_call(function, site.call);
        inlined_size += site.callee ? site.callee->summary->frame_size : 0;
    }
    bool has_changed = sites.count;
    if (has_changed)
        choose_sharing_slots(function, first_inlined, inlined_size);
    VECTOR_FREE(sites);
    return has_changed;
}

// A small recursive function spends most of its time calling and returning, so it takes in a few
// levels of itself. It needs its own summary.
bool inline_recursion(IrFunction *function, Arena *scratch) {
    const Summary *summary = function->summary;
    if (!summary || !summary->is_recursive || !summary->can_be_copied || summary->needs_own_frame ||
        summary->frame_size || summary->size > LARGEST_RECURSIVE || function->never_inline ||
        options.no_inline || !is_final_definition(function->symbol))
        return false;
    Inliner inliner = {.function = function, .scratch = scratch, .size = summary->size};
    IrFunction original = {.arena = function->arena};
    ir_copy_function(&original, function, scratch);
    function->arena = original.arena;
    original.arena = (Arena){0};
    VECTOR(Value) calls = {0};
    for (int depth = 0; depth < DEEPEST_UNFOLDING; depth++) {
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INSTRUCTION (value, function, block) {
                const Instruction *call = ir_at(function, value);
                if (call->opcode == IR_CALL && direct_callee(function, call) == function->symbol &&
                    fits_call(function, call, &original))
                    VECTOR_PUSH(calls, value);
            }
        }
        inliner.size += calls.count * summary->size;
        if (inliner.size > LARGEST_UNFOLDED)
            break;
        while (calls.count)
            expand_call(&inliner, VECTOR_POP(calls), &original);
        ir_settle(function);
    }
    for (SlotId slot = 1; slot < function->slots.count;
         slot++) // these bodies lie inside each other
        function->slots.items[slot].lifetime_end = 0;
    VECTOR_FREE(calls);
    ir_function_free(&original);
    return true;
}
