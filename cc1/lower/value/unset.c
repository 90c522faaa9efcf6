// Filling new variables, and following what is stored in those that no pointer can reach.
//
// Most such variables only ever get computed values, as a loop's counter does, and need no checks.
// That is known only at the end of the function, so their checks are made and then dropped.
#include "cc1/lower/value/unset.h"

#include "cc1/ir/edit.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/value/frame.h"

enum { LONGEST_INLINE_FILLING = 64 };

// ---- Tests

Rvalue filling_rvalue(Lowering *lower, Type *type) {
    return constant_rvalue(lower, type, (Bits){UNSET_FILLING >> (64 - 8 * type->size), 0});
}

Value is_filling(Lowering *lower, Rvalue value) {
    IrBuilder *ir = &lower->ir;
    unsigned size = value.type->size;
    uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    Value bits = is_floating(value.type) ? bits_of(lower, value) : value.value;
    if (size < UNSET_PERIOD) {
        mask &= UNSET_COMMON_BITS;
        bits = build_immediate(ir, IR_AND, build_resize(ir, bits, IR_I32, false), mask);
    }
    return build_compare_immediate(ir, IF_EQUAL, bits, UNSET_FILLING & mask);
}

Value is_believed(Lowering *lower, const Type *type) {
    IrBuilder *ir = &lower->ir;
    Value table = ir_symbol_address(&lower->function, ir_runtime_object("__mini_was_made"));
    Value was_made =
        build_load(ir, IR_I8, build_offset(ir, table, (int64_t)type->size), IR_VOLATILE);
    return build_compare_immediate(ir, IF_EQUAL, build_resize(ir, was_made, IR_I32, false), 0);
}

// The optimiser merges checks whose operands are the same, so the kind is put in one of them.
Value fail_if_unset(Lowering *lower, Value has_failed, SiteId site, Rvalue value) {
    int64_t constant;
    if (!lower->ir.block || (ir_is_constant(&lower->function, has_failed, &constant) && !constant))
        return 0;
    UnsetSiteKind kind = site_at(site)->kind;
    Value size = integer_constant(lower, IR_I32, kind << 8 | value.type->size), bits = size;
    if (kind != UNSET_MADE && shows_filling(value.type))
        bits = is_floating(value.type) ? bits_of(lower, value) : value.value;
    Value check = BUILD(&lower->ir, IR_CHECK, IR_VOID, has_failed, bits, size);
    ir_at(&lower->function, check)->site = site;
    return check;
}

// Nobody needs to know where, so one site serves the whole file.
Value note_made(Lowering *lower, Rvalue value) {
    Rvalue tested = value; // half of a long value may be read by itself
    if (value.type->size > UNSET_PERIOD && is_integer(value.type))
        tested = convert_rvalue(lower, value, &basic_types[TYPE_UNSIGNED_INT]);
    if (!lower->unset.site_of_made) {
        Location start = lower->function.location;
        lower->unset.site_of_made =
            new_site((Site){CHECK_MEMORY, UNSET_MADE, .range = {start, start}});
    }
    return fail_if_unset(lower, is_filling(lower, tested), lower->unset.site_of_made, value);
}

// ---- Variables that no pointer can reach

Watched *watched_at(Lowering *lower, Value address) {
    const Instruction *start = ir_at(&lower->function, address);
    if (start->opcode != IR_SLOT || lower->function.slots.items[start->slot].site)
        return NULL;
    while (lower->unset.variables.count <= start->slot)
        VECTOR_PUSH(lower->unset.variables, (Watched){0});
    return &lower->unset.variables.items[start->slot];
}

void keep_check_if(Lowering *lower, Value check, Value variable, bool if_suspect) {
    if (check)
        VECTOR_PUSH(lower->unset.checks,
                    (PendingCheck){check, ir_at(&lower->function, variable)->slot, if_suspect});
}

void drop_needless_checks(Lowering *lower) {
    for (size_t i = 0; i < lower->unset.checks.count; i++) {
        PendingCheck pending = lower->unset.checks.items[i];
        if (lower->unset.variables.items[pending.slot].is_suspect == pending.if_suspect)
            continue;
        Value condition = condition_of(ir_at(&lower->function, pending.check));
        ir_delete(&lower->function, pending.check);
        if (ir_opcode(&lower->function, condition) == IR_COMPARE)
            ir_delete(&lower->function, condition);
    }
    lower->unset.checks.count = lower->unset.variables.count = 0;
    lower->unset.made = 0;
}

static void set_flag(Lowering *lower, SlotId flag, bool is_unset) {
    build_store(&lower->ir, ir_slot_address(&lower->function, flag),
                integer_constant(lower, IR_I32, is_unset), 0);
}

Rvalue first_byte_of(Lowering *lower, Lvalue bit_field) {
    return load_rvalue(lower, object_at(&basic_types[TYPE_UNSIGNED_CHAR], bit_field.address));
}

void note_store(Lowering *lower, Lvalue target, Rvalue value) {
    if (target.bit_field) {
        if (!holds_volatile(target.type))
            note_made(lower, first_byte_of(lower, target));
        return;
    }
    Watched *watched = watched_at(lower, target.address);
    if (watched &&
        lower->function.slots.items[ir_at(&lower->function, target.address)->slot].size ==
            target.type->size) {
        bool is_made = value.value == lower->unset.made;
        watched->is_suspect |= !is_made;
        watched->set_in = is_made ? lower->ir.block : 0;
        if (is_made &&
            lower->function.slots.items[ir_at(&lower->function, target.address)->slot].name)
            keep_check_if(lower, lower->unset.note_of_made, target.address, true);
        lower->unset.note_of_made = 0;
        if (watched->flag)
            set_flag(lower, watched->flag, false);
    } else if (shows_filling(target.type) && target.type->size < UNSET_PERIOD &&
               target.type->kind != TYPE_BOOL) {
        note_made(lower, value);
    }
}

// ---- Filling

void fill_block(Lowering *lower, SiteId site, Value address, Value size) {
    if (lower->ir.block)
        BUILD_RUNTIME_CALL(&lower->ir, "__mini_make_unset", IR_VOID,
                           build_site_address(&lower->ir, site), address, size);
}

// In pieces that suit its members, so that the optimiser can still keep those in registers.
static void fill_in_line(Lowering *lower, Lvalue object) {
    const Type *type = object.type;
    for (uint64_t at = 0; at < type->size;) {
        IrType piece = ir_integer_of_size(MIN(type->size - at, type->alignment < 8 ? 4 : 8));
        uint64_t bits = UNSET_FILLING >> 8 * (at % UNSET_PERIOD);
        build_store(&lower->ir, build_offset(&lower->ir, object.address, (int64_t)at),
                    integer_constant(lower, piece, bits), 0);
        at += ir_size(piece);
    }
}

// A variable that is too short to show the filling, or too long, has a flag beside it instead.
static bool needs_flag(const Type *type) {
    return is_scalar(type) && !is_complex(type) && !type->qualifiers &&
           (!shows_filling(type) || type->size < UNSET_PERIOD);
}

void fill_variable(Lowering *lower, Symbol *variable) {
    Type *type = variable->type;
    if (!variable->name || !lower->ir.block)
        return;
    Lvalue object = local_object(lower, variable);
    if (type->has_variable_size || type->size > LONGEST_INLINE_FILLING ||
        (variable->is_address_taken && !is_scalar(type)))
        fill_block(lower, site_of_object(variable), object.address, size_in_bytes(lower, type));
    else if (shows_filling(type))
        build_store(&lower->ir, object.address, filling_rvalue(lower, type).value, 0);
    else
        fill_in_line(lower, object);
    Watched *watched = watched_at(lower, object.address);
    if (!watched)
        return;
    watched->is_suspect = watched->starts_unset = true;
    watched->set_in = 0;
    if (needs_flag(type)) {
        watched->flag = ir_new_slot(&lower->function, sizeof(uint32_t), sizeof(uint32_t));
        set_flag(lower, watched->flag, true);
    }
}
