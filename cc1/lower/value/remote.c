// Objects that lie outside the memory which the IR knows: global register variables, and those in
// x86's address spaces __seg_fs and __seg_gs. Each access becomes a small volatile asm statement,
// so no pass need know of them. An object of any type is copied through a temporary, a word at a
// time.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/value.h"

enum { MOST_UNROLLED_WORDS = 16 };

static Value build_statement(Lowering *lower, IrAsm assembly, const IrAsmOperand *operands,
                             const Value *inputs, uint32_t input_count) {
    Arena *arena = &lower->function.arena;
    assembly.operands = arena_copy(arena, operands, assembly.operand_count * sizeof *operands);
    Value statement = build_operation(&lower->ir, IR_ASM, IR_VOID, inputs, input_count);
    ir_at(&lower->function, statement)->assembly = arena_copy(arena, &assembly, sizeof assembly);
    return statement;
}

// ---- Registers

Rvalue copy_register(Lowering *lower, Register reg, RegisterSet guarded, bool is_volatile) {
    IrType word = lower->function.pointer_type;
    Buffer text = {0};
    lower->machine->put_register_copy(&text, register_name(reg, word_size()));
    const char *lasting = arena_copy(&lower->function.arena, text.bytes, text.length);
    buffer_free(&text);
    IrAsm read = {lasting, .operand_count = 1, .is_volatile = is_volatile,
                  .read_registers = guarded};
    Value copy = build_statement(
        lower, read, &(IrAsmOperand){ASM_REGISTER_OUTPUT, word, "r", .tied_output = -1}, NULL, 0);
    return scalar(SIZE_TYPE, build_result(&lower->ir, word, copy, 0));
}

// It counts as a write to memory, so that no pure function that reads it is called too early.
static void write_register(Lowering *lower, Register reg, Rvalue value) {
    Value word = convert_rvalue(lower, value, SIZE_TYPE).value;
    IrAsmOperand input = {ASM_REGISTER_INPUT, lower->function.pointer_type, "r",
                          register_name(reg, SIZE_TYPE->size), .tied_output = -1};
    build_statement(lower,
                    (IrAsm){"", .operand_count = 1, .clobbers_memory = true, .is_volatile = true},
                    &input, &word, 1);
}

// ---- Address spaces, which may overlap the usual one

typedef struct Transfer {
    Value remote, local;
    AddressSpace space;
    bool is_outward;
} Transfer;

static void move_piece(Lowering *lower, Transfer transfer, Value offset, IrType type) {
    IrBuilder *ir = &lower->ir;
    IrAsm move = {lower->machine->move_text, .operand_count = 2, .clobbers_memory = true,
                  .is_volatile = true};
    IrAsmOperand reg = {ASM_REGISTER_OUTPUT, type, type == IR_I8 ? "q" : "r", .tied_output = -1};
    IrAsmOperand memory = {ASM_MEMORY_INPUT, type, "m", .tied_output = -1, .space = transfer.space};
    Value remote = build_binary(ir, IR_ADD, transfer.remote, offset);
    Value local = build_pointer_sum(ir, transfer.local, offset);
    if (transfer.is_outward) {
        memory.kind = ASM_MEMORY_OUTPUT;
        reg.kind = ASM_REGISTER_INPUT;
        build_statement(lower, move, (IrAsmOperand[]){memory, reg},
                        (Value[]){remote, build_load(ir, type, local, 0)}, 2);
    } else {
        Value statement = build_statement(lower, move, (IrAsmOperand[]){reg, memory}, &remote, 1);
        build_store(ir, local, build_result(ir, type, statement, 0), 0);
    }
}

static void move_words_in_loop(Lowering *lower, Transfer transfer, uint64_t size) {
    IrBuilder *ir = &lower->ir;
    IrType word = lower->function.pointer_type;
    Value counter = new_temporary(lower, SIZE_TYPE).address;
    BlockId again = new_block(lower), done = new_block(lower);
    build_store(ir, counter, integer_constant(lower, word, 0), 0);
    build_enter(ir, again);
    Value offset = build_load(ir, word, counter, 0);
    move_piece(lower, transfer, offset, word);
    offset = build_immediate(ir, IR_ADD, offset, ir_size(word));
    build_store(ir, counter, offset, 0);
    build_branch(ir, build_compare_immediate(ir, IF_BELOW, offset, size), again, done, LIKELY_TRUE);
    build_join(ir, done);
}

static void move_object(Lowering *lower, Lvalue remote, Lvalue local, bool is_outward) {
    Transfer transfer = {remote.address, local.address, space_of(remote.type), is_outward};
    const Member *field = remote.bit_field;
    uint64_t size = field ? (field->bit_offset + field->bit_width + 7U) / 8 : remote.type->size;
    uint64_t word = SIZE_TYPE->size,
             done = size > MOST_UNROLLED_WORDS * word ? size - size % word : 0;
    if (remote.type->has_variable_size)
        error_at(lower->function.positions.items[lower->ir.position].location,
                 "an object of variable size in a named address space is not supported");
    if (done)
        move_words_in_loop(lower, transfer, done);
    while (done < size) {
        IrType type = ir_integer_of_size(MIN(size - done, word));
        move_piece(lower, transfer, integer_constant(lower, lower->function.pointer_type, done),
                   type);
        done += ir_size(type);
    }
}

// A packed bit-field may reach into one more byte than its type has.
static Lvalue stand_in_for(Lowering *lower, Lvalue remote) {
    Type *type = remote.type->canonical;
    Lvalue local = new_temporary(lower, remote.bit_field ? array_of(type, 2) : type);
    return (Lvalue){add_qualifiers(type, remote.type->qualifiers & QUALIFIER_REVERSED),
                    local.address, .bit_field = remote.bit_field};
}

// ---- Either

Rvalue load_remotely(Lowering *lower, Lvalue source) {
    if (source.reg)
        return convert_rvalue(lower, copy_register(lower, source.reg, 0, true),
                              source.type->canonical);
    if (!space_of(source.type))
        return load_reversed(lower, source);
    Lvalue local = stand_in_for(lower, source);
    move_object(lower, source, local, false);
    return load_rvalue(lower, local);
}

Rvalue store_remotely(Lowering *lower, Lvalue target, Rvalue value) {
    if (target.reg) {
        write_register(lower, target.reg, value);
        return value;
    }
    if (!space_of(target.type))
        return store_reversed(lower, target, value);
    Lvalue local = stand_in_for(lower, target);
    if (target.bit_field)
        move_object(lower, target, local, false);
    Rvalue stored = store_rvalue(lower, local, value);
    move_object(lower, target, local, true);
    return stored;
}
