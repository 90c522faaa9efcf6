// What lowering does in its own way for RISC-V.
#include "cc1/lower/riscv/machine.h"

#include "cc1/lower/tree/builtin/assembled.h"
#include "cc1/riscv/registers.h"
#include "lib/target/riscv/processor.h"

// The buffer holds the frame pointer, the place to go on from, and the stack pointer.
static Rvalue lower_machine_builtin(Lowering *lower, const Expr *call) {
    static const JumpCode code = {
        "a0", "ra",
        "sd s0,0(a0)\n\tlla t1,.Lresume%=\n\tsd t1,8(a0)\n\tsd sp,16(a0)\n\tli a0,0\n.Lresume%=:",
        "ld s0,0(a0)\n\tld t1,8(a0)\n\tld sp,16(a0)\n\tli a0,1\n\tjr t1"};
    return lower_jump_builtin(lower, call, &code);
}

static void put_register_copy(Buffer *text, const char *name) {
    put_format(text, "mv %%0,%s", name);
}

static const char *thread_pointer_text(void) {
    return "mv %0,tp";
}

static void put_jump(Buffer *text, const char *label) {
    put_format(text, "\n\tj %s", label);
}

static void put_number(Buffer *text, uint32_t operand, int number) {
    put_format(text, "\n\tli %%%u,%d", operand, number);
}

// The selector tells these intrinsics apart by their types; the form is for whoever reads the IR.
static Value multiply_add(Lowering *lower, const Expr *call) {
    IrType type = ir_type_for(call->type);
    if (!settings_have(lower->function.settings, type == IR_F32 ? RISCV_F : RISCV_D))
        return 0;
    Value operands[3];
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = lower_argument(lower, call, i).value;
    Value result = build_operation(&lower->ir, IR_INTRINSIC, type, operands, COUNT_OF(operands));
    ir_at(&lower->function, result)->may_raise = true;
    return with_form(lower, result, "fmadd");
}

static Value convert_unsigned(Lowering *lower, Value number, IrType type) {
    Value result = BUILD(&lower->ir, IR_INTRINSIC, type, number);
    ir_at(&lower->function, result)->may_raise = true;
    return with_form(lower, result, "fcvt.lu");
}

// auipc t2,0; ld t1,24(t2); ld t2,16(t2); jr t1
static const Trampoline *trampoline(void) {
    static const Trampoline code = {
        "\x97\x03\x00\x00\x03\xb3\x83\x01\x83\xb3\x03\x01\x67\x00\x03\x00", 16, 16, 24, "t2", true};
    return &code;
}

const MachineLowering riscv_lowering = {
    .builtin = lower_machine_builtin,
    .put_register_copy = put_register_copy,
    .thread_pointer_text = thread_pointer_text,
    .put_jump = put_jump,
    .put_number = put_number,
    .multiply_add = multiply_add,
    .trampoline = trampoline,
    .convert_unsigned = convert_unsigned,
    .frame_record = -2 * WORD,
};
