// Counting where each call through a pointer goes. The runtime is given the address before the
// call. An address means nothing in the next build, so when the program ends it is looked up among
// the records of the functions. A static function's record has its address only if the program
// takes that too, since one that is only called may not be able to stand by itself.
#include "cc1/instrument/build.h"
#include "cc1/instrument/coverage/unit.h"

static VECTOR(bool) is_address_taken; // by the symbol's index

bool is_call_through_pointer(const IrFunction *function, Value value) {
    const Instruction *call = ir_at(function, value);
    return call->opcode == IR_CALL && ir_opcode(function, callee_of(call)) != IR_SYMBOL;
}

void count_callees(CountedUnit *unit, IrFunction *function) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (!is_call_through_pointer(function, value))
                continue;
            IrBuilder builder = ir_before(function, value);
            Value counters = build_offset(&builder, ir_symbol_address(function, unit->counters),
                                          (int64_t)unit->counter_count * GCOV_COUNT_SIZE);
            BUILD_RUNTIME_CALL(&builder, "__mini_count_callee", IR_VOID, counters,
                               callee_of(ir_at(function, value)));
            unit->counter_count += GCOV_COUNTS_PER_CALL;
        }
    }
}

static void note_address(const IrSymbol *symbol) {
    while (is_address_taken.count <= symbol->index)
        VECTOR_PUSH(is_address_taken, false);
    is_address_taken.items[symbol->index] = true;
}

void note_addresses_in_code(const IrFunction *function) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = user->opcode == IR_CALL; i < user->operand_count; i++)
                if (ir_opcode(function, ir_operands(user)[i]) == IR_SYMBOL)
                    note_address(ir_at(function, ir_operands(user)[i])->symbol);
        }
    }
}

void note_addresses_in_data(const IrData *data) {
    for (size_t i = 0; i < data->piece_count; i++)
        if (data->pieces[i].kind == PIECE_ADDRESS)
            note_address(data->pieces[i].symbol);
}

bool may_be_called_through_pointer(const IrSymbol *symbol) {
    return !ir_symbol_is_internal(symbol) ||
           (symbol->index < is_address_taken.count && is_address_taken.items[symbol->index]);
}
