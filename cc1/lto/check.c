// The linker has already compared the bytes with their checksum. Even so, no index that was read is
// used before it is known to lie within its table, and the code must pass the verifier.
#include "cc1/ir/edit.h"
#include "cc1/ir/verify.h"
#include "cc1/lto/stream.h"

static bool has_sound_detail(const IrFunction *function, const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_SYMBOL: return instruction->symbol;
    case IR_SLOT: return instruction->slot < function->slots.count;
    case IR_LABEL: return instruction->label < function->blocks.count;
    case IR_CALL:
        for (int i = 0; i < IR_MOST_RESULTS - 1; i++)
            if (instruction->call->later_results[i] >= IR_TYPE_COUNT)
                return false;
        return instruction->call->convention < CONVENTION_LIMIT;
    case IR_RETURN: return instruction->operand_count <= IR_MOST_RESULTS;
    case IR_ASM:
    case IR_ASM_GOTO: return instruction->assembly->text;
    default: return !ir_has(instruction, OP_CHECKS);
    }
}

static bool has_sound_code(const IrFunction *function) {
    for (Value value = 1; value < function->instructions.count; value++) {
        const Instruction *instruction = ir_at(function, value);
        if (instruction->position >= function->positions.count ||
            !has_sound_detail(function, instruction))
            return false;
    }
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].slot >= function->slots.count ||
            function->parameters.items[i].type >= IR_TYPE_COUNT)
            return false;
    return function->convention < CONVENTION_LIMIT &&
           function->pointer_type == ir_integer_of_size(target_pointer_size(options.target));
}

static bool has_sound_scopes(const IrFunction *function) {
    for (size_t i = 0; i < function->positions.count; i++)
        if (function->positions.items[i].scope >= function->scopes.count)
            return false;
    for (size_t i = 1; i < function->scopes.count; i++)
        if (function->scopes.items[i].parent >= i)
            return false;
    for (size_t i = 0; i < function->variables.count; i++) {
        const IrVariable *variable = &function->variables.items[i];
        if (!variable->description || variable->scope >= function->scopes.count ||
            variable->slot >= function->slots.count)
            return false;
    }
    return true;
}

// ---- Notes. In a fresh copy, lists lead forwards and terms lead backwards, so neither has a
// cycle.

static bool is_sound_term(const IrFunction *function, TermId id) {
    const Term *term = term_at(function, id);
    if (term->opcode >= IR_OPCODE_COUNT || term->type >= IR_TYPE_COUNT ||
        term->operand_count > MOST_TERM_OPERANDS || term->kind > TERM_FRAGMENT)
        return false;
    for (uint32_t i = 0; i < term->operand_count; i++)
        if (term->operands[i] >= id)
            return false;
    return term->value < function->instructions.count &&
           (term->kind != TERM_FRAGMENT || term->fragment < function->notes->fragments.count) &&
           (term->opcode != IR_SLOT || term->slot < function->slots.count) &&
           (term->opcode != IR_SYMBOL || term->symbol) &&
           (term->opcode != IR_PARAMETER || (uint64_t)term->integer < function->parameters.count);
}

static bool is_sound_note(const IrFunction *function, NoteId id) {
    const Notes *notes = function->notes;
    const Note *note = ir_note_at(function, id);
    return (!note->next || (note->next > id && note->next < notes->all.count)) &&
           note->term < notes->terms.count &&
           (!is_assignment(note) || note->fragment < notes->fragments.count) &&
           (note->kind != NOTE_STATEMENT || note->position < function->positions.count);
}

static bool is_sound_list(const Notes *notes, NoteList list) {
    return list.first < notes->all.count && list.last < notes->all.count;
}

static bool has_sound_notes(const IrFunction *function) {
    const Notes *notes = function->notes;
    bool is_sound = notes->all.count && notes->terms.count && notes->fragments.count;
    for (size_t i = 0; i < notes->all.count; i++)
        is_sound &= is_sound_note(function, i);
    for (size_t i = 0; i < notes->terms.count; i++)
        is_sound &= is_sound_term(function, i);
    for (size_t i = 0; i < notes->fragments.count; i++)
        is_sound &= notes->fragments.items[i].variable <= function->variables.count;
    for (size_t i = 0; i < notes->by_value.count; i++)
        is_sound &= is_sound_list(notes, notes->by_value.items[i].after) &&
                    notes->by_value.items[i].term < notes->terms.count;
    for (size_t i = 0; i < notes->by_block.count; i++)
        is_sound &= is_sound_list(notes, notes->by_block.items[i]);
    for (size_t i = 0; i < function->slots.count; i++)
        is_sound &= function->slots.items[i].fragment < notes->fragments.count;
    return is_sound;
}

void check_indexes(const Stream *stream, const IrFunction *function) {
    static Arena scratch;
    require(stream,
            function->symbol && function->instructions.count && function->blocks.count &&
                function->slots.count && function->positions.count && function->scopes.count,
            "a function lacks one of its parts");
    require(stream,
            has_sound_code(function) && has_sound_scopes(function) &&
                (!function->notes || has_sound_notes(function)),
            "an index is out of range");
    const char *fault = ir_verify(function, &scratch);
    require(stream, !fault, fault);
    arena_reset(&scratch);
}

static bool is_sound_piece(const IrPiece *piece) {
    bool is_scalar = is_power_of_two(piece->size) && piece->size <= sizeof(uint64_t);
    switch (piece->kind) {
    case PIECE_BYTES:
    case PIECE_REPEATED: return true;
    case PIECE_INTEGER: return is_scalar;
    case PIECE_ADDRESS: return is_scalar && piece->symbol;
    case PIECE_DIFFERENCE: return is_scalar && piece->symbol && piece->minus;
    default: return false;
    }
}

void check_pieces(const Stream *stream, const IrData *data) {
    require(stream, data->symbol, "an object has no name");
    uint64_t end = 0;
    for (size_t i = 0; i < data->piece_count; i++) {
        const IrPiece *piece = &data->pieces[i];
        require(stream,
                is_sound_piece(piece) && piece->offset >= end &&
                    range_fits(piece->offset, piece->size, UINT64_MAX),
                "the pieces of an object do not fit together");
        end = piece->offset + piece->size;
    }
}
