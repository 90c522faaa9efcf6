// Which real register is taken at which point, and by which piece. The cost of taking a register
// for a range, or of asking whether it is free, does not depend on the range's length.
#include "cc1/regalloc/global.h"

// Each such point is a tenancy of its own.
static inline void reserve(Allocation *allocation, RegisterSet registers, Point point) {
    allocation->reserved[point] = registers;
    for (registers &= allocation->function->allocatable; registers; registers &= registers - 1)
        point_set_add(&allocation->occupancy[first_register(registers)].last_points, point);
}

// What a call destroys is no tenancy: a piece knows that for the calls that it crosses.
void reserve_fixed_registers(Allocation *allocation) {
    for (RegisterSet rest = allocation->function->allocatable; rest; rest &= rest - 1)
        allocation->occupancy[first_register(rest)].last_points =
            point_set_create(allocation->arena, read_point(allocation->instruction_count));
    allocation->reserved =
        ARENA_ARRAY(allocation->arena, RegisterSet, read_point(allocation->instruction_count));
    RegisterSet live = 0;
    for (uint32_t index = allocation->instruction_count; index--;) {
        const MachineInstruction *instruction = allocation->instructions[index];
        FixedRegisters fixed = machine_fixed_registers(instruction);
        if (index == block_at(allocation, index)->last)
            live = 0;
        reserve(allocation, machine_has(instruction, CALLS) ? live : live | fixed.writes,
                write_point(index));
        allocation->reserved[write_point(index)] |= fixed.writes;
        live = (live & ~fixed.writes) | fixed.reads;
        reserve(allocation, live | fixed.barred, read_point(index));
        allocation->in_use |= fixed.writes;
    }
}

Tenancy next_tenancy(const Allocation *allocation, Register real, Point point) {
    const Occupancy *occupancy = &allocation->occupancy[real];
    Point last = point_set_next(&occupancy->last_points, point);
    if (occupancy->tenancy_at && occupancy->tenancy_at[last])
        return allocation->tenancies.items[occupancy->tenancy_at[last] - 1];
    return (Tenancy){{last, last + 1}, NULL};
}

bool is_free_for(const Allocation *allocation, Register real, const Life *life) {
    for (const Range *range = life->ranges; range < life->ranges + life->range_count; range++)
        if (next_tenancy(allocation, real, range->start).range.start < range->end)
            return false;
    return true;
}

Piece *holder_at(const Allocation *allocation, Register real, Point point) {
    Tenancy tenancy = next_tenancy(allocation, real, point);
    return tenancy.range.start <= point ? tenancy.holder : NULL;
}

void show_in_instruction(const Allocation *allocation, uint32_t index, Register web,
                         Register real) {
    MachineInstruction *instruction = allocation->instructions[index];
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        for (int part = BASE; part <= INDEX; part++) {
            if (web_of(allocation, operand->name[part]) != web)
                continue;
            operand->real[part] = real;
            if (operand->kind == OPERAND_SPILLED)
                operand->kind = OPERAND_REGISTER;
        }
    }
}

// The operands always show the current choice, which is how a copy hints at its other side.
static void show_in_operands(const Allocation *allocation, const Piece *piece) {
    for (uint32_t i = 0; i < piece->life.reference_count; i++)
        show_in_instruction(allocation, piece->life.references[i].index, piece->web, piece->real);
}

void take_register(Allocation *allocation, Piece *piece, Register real) {
    Occupancy *occupancy = &allocation->occupancy[real];
    if (!occupancy->tenancy_at)
        occupancy->tenancy_at =
            ARENA_ARRAY(allocation->arena, uint32_t, read_point(allocation->instruction_count) + 1);
    for (uint32_t i = 0; i < piece->life.range_count; i++) {
        Range range = piece->life.ranges[i];
        VECTOR_PUSH(allocation->tenancies, (Tenancy){range, piece});
        occupancy->tenancy_at[range.end - 1] = allocation->tenancies.count;
        point_set_add(&occupancy->last_points, range.end - 1);
    }
    piece->real = real;
    allocation->in_use |= REGISTER_BIT(real);
    show_in_operands(allocation, piece);
}

void release_register(Allocation *allocation, Piece *piece) {
    for (uint32_t i = 0; i < piece->life.range_count; i++)
        point_set_remove(&allocation->occupancy[piece->real].last_points,
                         piece->life.ranges[i].end - 1);
    piece->real = NO_REGISTER;
    show_in_operands(allocation, piece);
}
