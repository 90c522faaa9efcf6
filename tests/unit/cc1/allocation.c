// The allocators, on a processor that is unlike x86-64: it has 64 registers, three-address
// instructions, and opcodes too large for a byte. A random program is run before and after
// allocation, and must give the same answer.
#include "cc1/machine/passes.h"
#include "cc1/regalloc/regalloc.h"
#include "tests/unit/unit.h"

enum { TOY_NUMBER = 300, TOY_MIX, TOY_MOVE, TOY_CALL, TOY_OPCODE_COUNT };
enum { WORD = 8, VALUE_COUNT = 150, CALL_SPACING = 40 };

static const InstructionRow toy_instructions[TOY_OPCODE_COUNT] = {
#define MACHINE(id, roles, traits) INSTRUCTION_ROW(roles, traits)
#include "cc1/machine/opcodes.def"
#undef MACHINE
    [TOY_NUMBER] = {{WRITE}, MOVES},
    [TOY_MIX] = {{WRITE, READ, READ | OR_SLOT}, 0},
    [TOY_MOVE] = {{WRITE}, MOVES},
    [TOY_CALL] = {{READ}, CALLS},
};

static MachineOpcode toy_move_for(const MachineInstruction *copy) {
    (void)copy;
    return TOY_MOVE;
}

static const RegisterFile toy_registers = {
    .integer = ALL_REGISTERS,
    .caller_saved = REGISTER_RANGE(1, 40),
    .callee_saved = REGISTER_RANGE(41, 64),
    .preferences = (const RegisterSet[]){REGISTER_BIT(64), ALL_REGISTERS},
};

static const Backend toy_backend = {
    .registers = &toy_registers, .instructions = toy_instructions, .move_for = toy_move_for};

static MachineInstruction *append(MachineFunction *function, MachineOpcode opcode, unsigned count,
                                  const Operand *operands) {
    MachineInstruction *instruction = machine_instruction(function, opcode, count, operands);
    machine_insert(function->first_block, instruction, NULL);
    return instruction;
}

static Operand new_value(MachineFunction *function) {
    return in_register(machine_new_register(function, ALL_REGISTERS, WORD), WORD);
}

static Operand mix(MachineFunction *function, Operand left, Operand right) {
    Operand result = new_value(function);
    append(function, TOY_MIX, 3, (Operand[]){result, left, right});
    return result;
}

// Every value is used at the end, so far more are live at once than there are registers.
static void write_program(MachineFunction *function, uint64_t seed) {
    Operand values[VALUE_COUNT];
    machine_new_block(function, NULL)->frequency = 1;
    for (unsigned i = 0; i < VALUE_COUNT; i++) {
        if (i % 4) {
            Operand left = values[unit_random(&seed) % i];
            values[i] = mix(function, left, values[unit_random(&seed) % i]);
        } else {
            values[i] = new_value(function);
            append(function, TOY_NUMBER, 2,
                   (Operand[]){values[i], immediate((int64_t)unit_random(&seed))});
        }
        if (unit_random(&seed) % CALL_SPACING == 0)
            append(function, TOY_CALL, 0, NULL)->writes = toy_registers.caller_saved;
    }
    Operand answer = values[0];
    for (unsigned i = 1; i < VALUE_COUNT; i++)
        answer = mix(function, answer, values[i]);
    append(function, MACHINE_RETURN, 1, &answer);
}

typedef struct State {
    uint64_t registers[FIRST_VIRTUAL + 2 * VALUE_COUNT], slots[2 * VALUE_COUNT];
    bool is_allocated;
} State;

static uint64_t *place_of(State *state, const Operand *operand) {
    if (operand->kind == OPERAND_SPILLED)
        return &state->slots[operand->slot];
    return &state->registers[state->is_allocated ? operand->real[0] : operand->name[0]];
}

static uint64_t run(const MachineFunction *function, bool is_allocated) {
    State state = {.is_allocated = is_allocated};
    for (const MachineInstruction *at = function->first_block->first;; at = at->next) {
        const Operand *operands = at->operands;
        switch (at->opcode) {
        case TOY_NUMBER: *place_of(&state, &operands[0]) = operands[1].integer; break;
        case TOY_MOVE: *place_of(&state, &operands[0]) = *place_of(&state, &operands[1]); break;
        case TOY_MIX:
            *place_of(&state, &operands[0]) =
                3 * *place_of(&state, &operands[1]) - *place_of(&state, &operands[2]);
            break;
        case TOY_CALL:
            for (RegisterSet rest = at->writes; rest; rest &= rest - 1)
                state.registers[first_register(rest)] = 0;
            break;
        default:
            ck_assert_uint_eq(at->opcode, MACHINE_RETURN);
            return *place_of(&state, &operands[0]);
        }
    }
}

// Returns the registers that the allocator used.
static RegisterSet try_allocator(void (*allocate)(MachineFunction *function)) {
    enum { TRIALS = 10 };
    Arena arena = {0};
    IrFunction ir = {0};
    MachineFunction function = {.arena = &arena};
    RegisterSet used = 0;
    options.target = target_default();
    use_backend(&toy_backend);
    for (uint64_t seed = 1; seed <= TRIALS; seed++) {
        ir_function_reset(&ir, &(IrSymbol){.name = "toy"});
        ir.loop_count = 1;
        machine_reset(&function, &ir);
        function.allocatable = ALL_REGISTERS;
        write_program(&function, seed);
        uint64_t expected = run(&function, false);
        allocate(&function);
        check_allocation(&function);
        resolve_copies(&function);
        ck_assert_uint_eq(run(&function, true), expected);
        ck_assert_uint_gt(ir.slots.count, 1);
        used |= function.written;
    }
    VECTOR_FREE(function.registers);
    VECTOR_FREE(function.places);
    ir_function_free(&ir);
    arena_release(&arena);
    return used;
}

UNIT_TEST(the_local_allocator_serves_another_processor) {
    ck_assert(try_allocator(allocate_locally) & REGISTER_BIT(64));
}

UNIT_TEST(the_global_allocator_uses_all_64_registers) {
    ck_assert(try_allocator(allocate_globally) == ALL_REGISTERS);
}
