// What lowering does in its own way for AArch64. cc1/ir/aarch64/form.h explains the forms.
#include "cc1/lower/aarch64/machine.h"

#include "cc1/ir/edit.h"
#include "cc1/lower/aarch64/intrinsic.h"
#include "cc1/lower/tree/builtin/assembled.h"
#include "lib/target/aarch64/processor.h"

// The buffer holds the frame pointer, the place to go on from, and the stack pointer.
static const JumpCode jump_code = {
    .buffer = "x0",
    .link = "x30",
    .save = "adr x1, .Lresume%=\n\t"
            "mov x2, sp\n\t"
            "stp x29, x1, [x0]\n\t"
            "str x2, [x0, 16]\n\t"
            "mov w0, 0\n"
            ".Lresume%=:\n\t"
            "hint 36 // bti j",
    .restore = "ldp x29, x1, [x0]\n\t"
               "ldr x2, [x0, 16]\n\t"
               "mov sp, x2\n\t"
               "mov w0, 1\n\t"
               "br x1",
};

// The floating unit's control register has its rounding mode, and its status register the
// exceptions.
static Rvalue access_register(Lowering *lower, const Expr *call, const char *text) {
    static IrAsmOperand output = {ASM_REGISTER_OUTPUT, IR_I64, "r", .tied_output = -1};
    static IrAsmOperand input = {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1};
    IrBuilder *ir = &lower->ir;
    if (call->argument_count) {
        Value bits = build_resize(ir, lower_argument(lower, call, 0).value, IR_I64, false);
        build_asm(lower, (IrAsm){text, &input, .operand_count = 1}, bits);
        return no_value();
    }
    Value read = build_asm(lower, (IrAsm){text, &output, .operand_count = 1}, 0);
    Value bits = build_result(ir, IR_I64, read, 0);
    return scalar(call->type, build_resize(ir, bits, ir_type_for(call->type), false));
}

static Rvalue lower_machine_builtin(Lowering *lower, const Expr *call) {
    if (call->builtin == BUILTIN_INTRINSIC)
        return lower_neon_intrinsic(lower, call);
    switch (call->builtin) {
    case BUILTIN_GET_FPCR:
    case BUILTIN_GET_FPCR64: return access_register(lower, call, "mrs %0, fpcr");
    case BUILTIN_SET_FPCR:
    case BUILTIN_SET_FPCR64: return access_register(lower, call, "msr fpcr, %0");
    case BUILTIN_GET_FPSR:
    case BUILTIN_GET_FPSR64: return access_register(lower, call, "mrs %0, fpsr");
    case BUILTIN_SET_FPSR:
    case BUILTIN_SET_FPSR64: return access_register(lower, call, "msr fpsr, %0");
    default: return lower_jump_builtin(lower, call, &jump_code);
    }
}

static void put_register_copy(Buffer *text, const char *name) {
    put_format(text, "mov %%0, %s", name);
}

static const char *thread_pointer_text(void) {
    return "mrs %0, tpidr_el0";
}

static void put_jump(Buffer *text, const char *label) {
    put_format(text, "\n\tb %s", label);
}

static void put_number(Buffer *text, uint32_t operand, int number) {
    put_format(text, "\n\tmov %%w%u, %d", operand, number);
}

static void put_flag(Buffer *text, uint32_t operand, const char *condition) {
    put_format(text, "\n\tcset %%w%u, %s", operand, condition);
}

// One that rounds depends on the rounding mode, which the IR counts as a part of memory.
static Value build_instruction(Lowering *lower, const char *form, IrType type, Value operand,
                               bool rounds) {
    bool reads_mode = rounds && !is_allowed(&lower->function, MAY_IGNORE_ENVIRONMENT);
    Value result = BUILD(&lower->ir, reads_mode ? IR_INTRINSIC_LOAD : IR_INTRINSIC, type, operand);
    ir_at(&lower->function, result)->may_raise = true;
    return with_form(lower, result, form);
}

static Value round_at_once(Lowering *lower, BuiltinId builtin, Value number) {
    IrType type = ir_type_of(&lower->function, number);
    const char *form = builtin == BUILTIN_FLOOR || builtin == BUILTIN_FLOORF   ? "frintm\t%0, %1"
                       : builtin == BUILTIN_CEIL || builtin == BUILTIN_CEILF   ? "frintp\t%0, %1"
                       : builtin == BUILTIN_TRUNC || builtin == BUILTIN_TRUNCF ? "frintz\t%0, %1"
                                                                               : NULL;
    if (ir_is_wide(type))
        return 0;
    if (form)
        return build_instruction(lower, form, type, number, false);
    return with_form(lower, BUILD(&lower->ir, IR_INTRINSIC_LOAD, type, number), "frintx\t%0, %1");
}

static Value convert_half(Lowering *lower, Value number) {
    IrBuilder *ir = &lower->ir;
    if (ir_type_of(ir->function, number) == IR_I16) {
        Value bits =
            build_convert(ir, IR_REINTERPRET, IR_F32, build_resize(ir, number, IR_I32, false));
        return build_instruction(lower, "fcvt\t%0, %h1", IR_F32, bits, false);
    }
    Value half = build_instruction(lower, "fcvt\t%h0, %1", IR_F32, number, true);
    return build_resize(ir, build_convert(ir, IR_REINTERPRET, IR_I32, half), IR_I16, false);
}

static Value convert_unsigned(Lowering *lower, Value number, IrType type) {
    bool rounds = type != IR_I64;
    return build_instruction(lower, rounds ? "ucvtf\t%0, %1" : "fcvtzu\t%0, %1", type, number,
                             rounds);
}

static Value multiply_add(Lowering *lower, const Expr *call) {
    Value factor = lower_argument(lower, call, 0).value,
          other = lower_argument(lower, call, 1).value;
    Value addend = lower_argument(lower, call, 2).value;
    Value result = BUILD(&lower->ir, IR_INTRINSIC, ir_type_for(call->type), factor, other, addend);
    ir_at(&lower->function, result)->may_raise = true;
    return with_form(lower, result, "fmadd\t%0, %1, %2, %3");
}

// The instruction that strips a signature works only on the link register, which is saved by now.
static Value plain_return_address(Lowering *lower, Value saved) {
    static IrAsmOperand operands[] = {{ASM_REGISTER_OUTPUT, IR_I64, "r", .tied_output = -1},
                                      {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1}};
    IrAsm strip = {"mov x30, %1\n\thint 7 // xpaclri\n\tmov %0, x30", operands, COUNT_OF(operands),
                   .clobbered_registers = REGISTER_BIT(register_named("x30"))};
    if (!(lower->function.settings->features.habits & AARCH64_SIGNS_RETURNS))
        return saved;
    return build_result(&lower->ir, IR_I64, build_asm(lower, strip, saved), 0);
}

// The two words are known to have been read together only if the store succeeds. So a comparison
// that fails stores back what it found.
static Value exchange_wide(Lowering *lower, Value address, Value expected, Rvalue desired) {
    static IrAsmOperand operands[] = {
        {ASM_REGISTER_OUTPUT, IR_I8, "r", .tied_output = -1, .is_early_clobber = true},
        {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1},
        {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1},
        {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1},
        {ASM_REGISTER_INPUT, IR_I64, "r", .tied_output = -1}};
    IrAsm exchange = {"ldp x9, x10, [%2]\n"
                      ".Lagain%=:\n\t"
                      "ldaxp x11, x12, [%1]\n\t"
                      "cmp x11, x9\n\t"
                      "ccmp x12, x10, 0, eq\n\t"
                      "csel x13, %3, x11, eq\n\t"
                      "csel x14, %4, x12, eq\n\t"
                      "stlxp %w0, x13, x14, [%1]\n\t"
                      "cbnz %w0, .Lagain%=\n\t"
                      "b.eq .Lexchanged%=\n\t"
                      "stp x11, x12, [%2]\n"
                      ".Lexchanged%=:\n\t"
                      "cset %w0, eq",
                      operands, COUNT_OF(operands),
                      .clobbered_registers =
                          REGISTER_RANGE(register_named("x9"), register_named("x14"))};
    Value inputs[] = {address, expected, desired.low, desired.high};
    return build_result(&lower->ir, IR_I8, build_asm_on(lower, exchange, inputs, COUNT_OF(inputs)),
                        0);
}

static const Trampoline *trampoline(void) {
    // bti c; ldr x17, entrance; ldr x18, chain; br x17
    static const Trampoline code = {
        "\x5f\x24\x03\xd5\x71\x00\x00\x58\x92\x00\x00\x58\x20\x02\x1f\xd6",
        .code_size = 16,
        .chain_offset = 24,
        .entrance_offset = 16,
        .chain_register = "x18",
        .must_clear_cache = true};
    return &code;
}

const MachineLowering aarch64_lowering = {
    .builtin = lower_machine_builtin,
    .put_register_copy = put_register_copy,
    .thread_pointer_text = thread_pointer_text,
    .put_jump = put_jump,
    .put_number = put_number,
    .put_flag = put_flag,
    .exchange_wide = exchange_wide,
    .round = round_at_once,
    .convert_half = convert_half,
    .convert_unsigned = convert_unsigned,
    .counting_feature = AARCH64_SIMD,
    .multiply_add = multiply_add,
    .plain_return_address = plain_return_address,
    .trampoline = trampoline,
};
