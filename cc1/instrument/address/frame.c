// The variables that a pointer can reach are moved into one block, with margins between them:
//
//     | list, margin | name[11] | margin | count | margin |
//
// The function starts by writing the block's shadow, which is a few constants, and clears it before
// it returns. The first word points to a list of the variables, from which a report gets their
// names.
//
// If an address may outlast the call, the runtime is asked to lend a block from elsewhere. That
// stays poisoned for a while after the return, as a part of the stack cannot. When the runtime has
// none to spare, the function uses the one in its own frame.
#include "cc1/instrument/address/address.h"
#include "cc1/opt/analysis/alias.h"

// Beyond this many bytes of shadow, the runtime writes those of a variable.
enum { LONGEST_INLINE_SHADOW = 64, SHADOW_WORD = 8 };

typedef struct Frame {
    IrFunction *function;
    const bool *escapes; // by SlotId
    uint64_t *offsets;   // by SlotId; 0 for one that stays where it is
    VECTOR(Guarded) objects;
    uint64_t size;
    uint32_t alignment;
    bool is_lent;
    SlotId block;
    Value start; // of the block that is used, if it may be a lent one
} Frame;

static Value word_constant(IrFunction *function, uint64_t number) {
    return ir_constant(function, function->pointer_type, number);
}

// ---- Choosing

// By SlotId: whether some test may look at its shadow.
static bool *find_reached_slots(const IrFunction *function, const bool *escapes, Arena *scratch) {
    bool *is_reached = arena_copy(scratch, escapes, function->slots.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (ir_opcode(function, value) != IR_CHECK_ACCESS)
                continue;
            Object object = object_of(function, address_of(ir_at(function, value)));
            if (object.kind == OBJECT_SLOT)
                is_reached[ir_at(function, object.origin)->slot] = true;
        }
    }
    return is_reached;
}

static bool is_guarded_address(const Frame *frame, Value address) {
    Object object = object_of(frame->function, address);
    return object.kind == OBJECT_SLOT &&
           frame->offsets[ir_at(frame->function, object.origin)->slot];
}

// Whether the function itself returns or stores the address of a guarded variable.
static bool gives_address_away(const Frame *frame) {
    const IrFunction *function = frame->function;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            Value given = user->opcode == IR_STORE                           ? stored_value_of(user)
                          : user->opcode == IR_RETURN && user->operand_count ? operand_of(user)
                                                                             : 0;
            bool stays_in_frame = user->opcode == IR_STORE &&
                                  object_of(function, address_of(user)).kind == OBJECT_SLOT;
            if (given && !stays_in_frame && is_guarded_address(frame, given))
                return true;
        }
    }
    return false;
}

// Borrowing takes two calls. Code that is to be fast does not pay that for each address that it
// merely passes on.
static bool should_borrow(const Frame *frame) {
    const IrFunction *function = frame->function;
    return !function->calls_setjmp && frame->size <= LARGEST_LENT_FRAME &&
           frame->alignment <= SMALLEST_LENT_FRAME &&
           (level_of(function) != OPTIMIZE_SPEED || gives_address_away(frame));
}

static void lay_out(Frame *frame, const bool *is_reached) {
    const IrFunction *function = frame->function;
    bool any_escapes = false;
    for (SlotId id = 1; id < function->slots.count; id++) {
        const Slot *slot = &function->slots.items[id];
        if (!slot->site || slot->is_dead || slot->is_parameter || !is_reached[id])
            continue;
        frame->alignment = MAX(frame->alignment, slot->alignment);
        uint64_t offset = frame->offsets[id] = align_up(frame->size, MAX(slot->alignment, 1));
        frame->size = offset + slot->size + margin_after(slot->size);
        VECTOR_PUSH(frame->objects, (Guarded){NULL, offset, slot->size, slot->site});
        any_escapes |= frame->escapes[id];
    }
    frame->size = align_up(frame->size, GRANULE * SHADOW_WORD);
    frame->is_lent = any_escapes && should_borrow(frame);
}

// ---- Writing the shadow

static Value address_in(const Frame *frame, IrBuilder *builder, uint64_t offset) {
    Value start = frame->start ? frame->start : ir_slot_address(frame->function, frame->block);
    return build_offset(builder, start, (int64_t)offset);
}

static Value shadow_of_block(const Frame *frame, IrBuilder *builder) {
    return build_immediate(builder, IR_SHIFT_RIGHT_UNSIGNED, address_in(frame, builder, 0),
                           GRANULE_SHIFT);
}

static void store_shadow(IrBuilder *builder, Value shadow, uint64_t granule, IrType type,
                         uint64_t bits) {
    Value address =
        build_offset(builder, shadow, (int64_t)(options.target->shadow_offset + granule));
    build_store(builder, address, ir_constant(builder->function, type, bits), 0);
}

// The shadow of a new block is clear, so only the words with a margin in them are written.
static void poison_margins(const Frame *frame, IrBuilder *builder, bool is_clearing) {
    Value shadow = shadow_of_block(frame, builder);
    const Guarded *object = frame->objects.items, *end = object + frame->objects.count;
    for (uint64_t at = 0; at < frame->size;) {
        uint64_t word = 0, first = at / GRANULE;
        for (int i = 0; i < SHADOW_WORD; i++, at += GRANULE) {
            while (object < end && at >= object->offset + object->size)
                object++;
            uint64_t byte = at < FRONT_MARGIN ? POISON_FRAME_START : POISON_FRAME;
            if (object < end && at >= object->offset)
                byte = MIN(object->offset + object->size - at, GRANULE) % GRANULE;
            word |= byte << 8 * i;
        }
        if (word)
            store_shadow(builder, shadow, first, IR_I64, is_clearing ? 0 : word);
        else if (object < end)
            at = MAX(at, (object->offset + object->size) & -(uint64_t)(GRANULE * SHADOW_WORD));
    }
}

static void clear_shadow(const Frame *frame, IrBuilder *builder) {
    Value shadow = shadow_of_block(frame, builder);
    for (uint64_t granule = 0; granule < frame->size / GRANULE; granule += SHADOW_WORD)
        store_shadow(builder, shadow, granule, IR_I64, 0);
}

static void mark_scope(const Frame *frame, IrBuilder *builder, SlotId slot, bool is_ending) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t size = frame->function->slots.items[slot].size, offset = frame->offsets[slot];
    uint64_t granules = (size + GRANULE - 1) / GRANULE;
    if (granules > LONGEST_INLINE_SHADOW) {
        BUILD_RUNTIME_CALL(builder, is_ending ? "__mini_end_scope" : "__mini_begin_scope", IR_VOID,
                           address_in(frame, builder, offset),
                           word_constant(frame->function, size));
        return;
    }
    Value shadow = shadow_of_block(frame, builder);
    for (uint64_t done = 0; done < granules;) {
        IrType type = ir_integer_of_size(MIN(granules - done, SHADOW_WORD));
        bool is_last = done + ir_size(type) == granules;
        uint64_t open = is_last ? (size % GRANULE) << 8 * (ir_size(type) - 1) : 0;
        store_shadow(builder, shadow, offset / GRANULE + done, type,
                     is_ending ? POISON_OUT_OF_SCOPE * ones : open);
        done += ir_size(type);
    }
}

// ---- Entering and leaving

// A debugger finds the variables through a slot that holds the block's address.
static void enter_frame(Frame *frame, const IrSink *sink) {
    IrFunction *function = frame->function;
    IrBuilder builder = ir_at_start(function, function->first_block);
    builder.position = 0;
    frame->block = ir_new_slot(function, frame->size, frame->alignment);
    function->slots.items[frame->block].is_buffer = true;
    if (frame->is_lent) {
        unsigned size_class = 64 - __builtin_clzll((frame->size - 1) | (SMALLEST_LENT_FRAME - 1)) -
                              __builtin_ctz(SMALLEST_LENT_FRAME);
        frame->start = BUILD_RUNTIME_CALL(
            &builder, "__mini_borrow_frame", function->pointer_type, address_in(frame, &builder, 0),
            word_constant(function, size_class), word_constant(function, frame->size));
    }
    IrSymbol *list = write_guarded(sink, frame->objects.items, frame->objects.count);
    build_store(&builder, address_in(frame, &builder, 0), ir_symbol_address(function, list), 0);
    poison_margins(frame, &builder, false);

    unsigned word = ir_size(function->pointer_type);
    SlotId pointer = ir_new_slot(function, word, word);
    build_store(&builder, ir_slot_address(function, pointer), address_in(frame, &builder, 0), 0);
    for (size_t i = 0; i < function->variables.count; i++) {
        IrVariable *variable = &function->variables.items[i];
        variable->guarded_offset = frame->offsets[variable->slot];
        variable->slot = variable->guarded_offset ? pointer : variable->slot;
    }
}

static void leave_frame(const Frame *frame, IrBuilder *builder, bool has_scopes) {
    IrFunction *function = frame->function;
    if (frame->is_lent || (has_scopes && frame->size > (uint64_t)LONGEST_INLINE_SHADOW * GRANULE))
        BUILD_RUNTIME_CALL(builder, "__mini_leave_frame", IR_VOID, address_in(frame, builder, 0),
                           ir_slot_address(function, frame->block),
                           word_constant(function, frame->size));
    else if (has_scopes)
        clear_shadow(frame, builder);
    else
        poison_margins(frame, builder, true);
}

static void move_operands(const Frame *frame, Value user) {
    IrFunction *function = frame->function;
    for (uint32_t i = 0; i < ir_at(function, user)->operand_count; i++) {
        const Instruction *operand = ir_at(function, ir_operands(ir_at(function, user))[i]);
        if (operand->opcode != IR_SLOT || operand->slot >= frame->block ||
            !frame->offsets[operand->slot])
            continue;
        uint64_t offset = frame->offsets[operand->slot];
        IrBuilder builder = ir_before_use(function, user, i);
        Value moved = address_in(frame, &builder, offset);
        ir_operands(ir_at(function, user))[i] = moved;
    }
}

// The optimiser may have moved accesses out of the scope of a variable that does not escape, or
// whose stores it has delayed. A longjmp may come back into a scope.
static bool keeps_to_scope(const Frame *frame, SlotId slot) {
    return frame->escapes[slot] && !frame->function->slots.items[slot].is_stale &&
           !frame->function->calls_setjmp;
}

static bool rewrite_body(const Frame *frame) {
    IrFunction *function = frame->function;
    bool has_scopes = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Instruction mark = *ir_at(function, value);
            if (mark.opcode != IR_BEGIN_SCOPE && mark.opcode != IR_END_SCOPE) {
                move_operands(frame, value);
                continue;
            }
            IrBuilder builder = ir_before(function, value);
            if (frame->block && frame->offsets[mark.slot] && keeps_to_scope(frame, mark.slot)) {
                mark_scope(frame, &builder, mark.slot, mark.opcode == IR_END_SCOPE);
                has_scopes = true;
            }
            ir_delete(function, value);
        }
    }
    return has_scopes;
}

// ---- Variable length arrays and alloca

// Where the next allocation would end, which is above the room for arguments.
static Value build_stack_top(IrBuilder *builder) {
    IrFunction *function = builder->function;
    Value top = BUILD(builder, IR_ALLOCATE, function->pointer_type, word_constant(function, 0));
    ir_at(function, top)->size = options.target->largest_alignment;
    return top;
}

// The instruction becomes the call, so that its users get the address between the margins.
static void guard_allocation(IrFunction *function, Value value) {
    Instruction old = *ir_at(function, value);
    IrBuilder builder = ir_before(function, value);
    uint64_t front = MAX(old.size, FRONT_MARGIN), margins = front + FRONT_MARGIN + GRANULE;
    Value whole = BUILD(&builder, IR_ALLOCATE, old.type,
                        build_immediate(&builder, IR_ADD, operand_of(&old), margins));
    ir_at(function, whole)->size = old.size;
    Site site = site_of(function, &old);
    if (site.kind != SITE_OBJECT)
        site = (Site){CHECK_ADDRESS, SITE_OBJECT, .range = site.range};
    ir_replace(function, value,
               BUILD_RUNTIME_CALL(&builder, "__mini_guard_alloca", old.type,
                                  build_site_address(&builder, new_site(site)),
                                  build_offset(&builder, whole, (int64_t)front), operand_of(&old)));
}

static void guard_allocations(IrFunction *function) {
    VECTOR(Value) changes = {0};
    bool allocates = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Opcode opcode = ir_opcode(function, value);
            allocates |= opcode == IR_ALLOCATE;
            if (opcode == IR_ALLOCATE || opcode == IR_RESTORE_STACK || opcode == IR_RETURN)
                VECTOR_PUSH(changes, value);
        }
    }
    IrBuilder start = ir_at_start(function, function->first_block);
    start.position = 0;
    Value first =
        allocates ? build_operation(&start, IR_SAVE_STACK, function->pointer_type, NULL, 0) : 0;
    for (size_t i = 0; allocates && i < changes.count; i++) {
        Instruction change = *ir_at(function, changes.items[i]);
        if (change.opcode == IR_ALLOCATE) {
            guard_allocation(function, changes.items[i]);
            continue;
        }
        IrBuilder builder = ir_before(function, changes.items[i]);
        Value now = build_operation(&builder, IR_SAVE_STACK, function->pointer_type, NULL, 0);
        Value then = change.opcode == IR_RETURN ? first : operand_of(&change);
        Value size = build_binary(&builder, IR_SUBTRACT, then, now);
        BUILD_RUNTIME_CALL(&builder, "__mini_free_allocas", IR_VOID, build_stack_top(&builder),
                           size);
    }
    ir_settle(function);
    VECTOR_FREE(changes);
}

void guard_frame(IrFunction *function, Arena *scratch, const IrSink *sink) {
    Frame frame = {function, find_escapes(function, scratch),
                   ARENA_ARRAY(scratch, uint64_t, function->slots.count), .size = FRONT_MARGIN,
                   .alignment = options.target->largest_alignment};
    if (wants_checks(function, CHECK_BIT(ADDRESS))) {
        lay_out(&frame, find_reached_slots(function, frame.escapes, scratch));
        guard_allocations(function);
    }
    if (frame.objects.count)
        enter_frame(&frame, sink);
    bool has_scopes = rewrite_body(&frame);
    FOR_EACH_BLOCK (block, function) {
        IrBuilder builder = ir_before_terminator(function, block);
        if (frame.block && ir_terminator(function, block)->opcode == IR_RETURN)
            leave_frame(&frame, &builder, has_scopes);
    }
    for (SlotId id = 1; id < frame.block; id++)
        function->slots.items[id].is_dead |= frame.offsets[id] != 0;
    VECTOR_FREE(frame.objects);
}
