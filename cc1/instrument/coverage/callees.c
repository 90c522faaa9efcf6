// Counting where each call through a pointer goes. The runtime is given the address before the
// call. An address means nothing in the next build, so when the program ends it is looked up among
// the records of the functions.
#include "cc1/instrument/build.h"
#include "cc1/instrument/coverage/unit.h"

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
