// What lowering does in its own way for x86: mostly builtins that are a fixed piece of assembly.
#include "cc1/lower/x86/machine.h"

#include "cc1/ir/vector.h"
#include "cc1/lower/tree/builtin/assembled.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/x86/intrinsic.h"
#include "cc1/x86/abi.h"
#include "lib/target/x86/processor.h"

// How an instruction is told to round. The first three are never "inexact".
enum { DOWN = 9, UP, TOWARD_ZERO, CURRENT_DIRECTION = 4 };

#define ALL_BUT(kept) ((INTEGER_REGISTERS | SSE_REGISTERS) & ~(REGISTER_BIT(RSP) | (kept)))

static bool is_i386(void) {
    return options.target->architecture == ARCHITECTURE_I386;
}

// For floats and doubles.
static bool uses_x87(const Lowering *lower) {
    return is_i386() && lower->function.settings->features.computes_in_long_double;
}

static IrAsmOperand *address_in(Lowering *lower, const char *constraint, IrAsmOperand *operand) {
    *operand = (IrAsmOperand){ASM_REGISTER_INPUT, lower->function.pointer_type, constraint,
                              .tied_output = -1};
    return operand;
}

// The buffer holds the frame pointer, the place to go on from, and the stack pointer. No other
// register is saved, so the code after __builtin_setjmp must take them all to be lost.
static Value build_setjmp(Lowering *lower, Value buffer) {
    static IrAsmOperand operands[2] = {{ASM_REGISTER_OUTPUT, IR_I32, "a", .tied_output = -1}};
    address_in(lower, "a", &operands[1])->tied_output = 0;
    // i386 learns its own address from a call, and longjmp comes back to the instruction after
    // that.
    static const char narrow[] = "{movl %%ebp, (%%eax)|mov [eax], ebp}\n\t"
                                 "{movl %%esp, 8(%%eax)|mov [eax + 8], esp}\n\t"
                                 "call .Lsave%=\n\t"
                                 "jmp .Lresume%=\n"
                                 ".Lsave%=:\n\t"
                                 "{popl 4(%%eax)|pop DWORD PTR [eax + 4]}\n\t"
                                 "{xorl %%eax, %%eax|xor eax, eax}\n"
                                 ".Lresume%=:";
    IrAsm save = {is_i386() ? narrow
                            : "{movq %%rbp, (%%rax)|mov [rax], rbp}\n\t"
                              "{leaq .Lresume%=(%%rip), %%rdx|lea rdx, [rip + .Lresume%=]}\n\t"
                              "{movq %%rdx, 8(%%rax)|mov [rax + 8], rdx}\n\t"
                              "{movq %%rsp, 16(%%rax)|mov [rax + 16], rsp}\n\t"
                              "{xorl %%eax, %%eax|xor eax, eax}\n"
                              ".Lresume%=:",
                  operands, COUNT_OF(operands),
                  .clobbered_registers = ALL_BUT(REGISTER_BIT(RAX) | REGISTER_BIT(RBP))};
    lower->function.calls_setjmp = true;
    return build_result(&lower->ir, IR_I32, build_asm(lower, save, buffer), 0);
}

// To the address in %rcx, as -mindirect-branch asks: see cc1/x86/print/transfers.c.
static const char *indirect_jump_text(const Lowering *lower) {
#define RETPOLINE "call .Lgo%=\n.Lwait%=:\n\tpause\n\tlfence\n\tjmp .Lwait%=\n.Lgo%=:\n\t"
    switch (habit_of(&lower->function.settings->features, BRANCH_THUNKS)) {
    case THUNK_NONE: return is_i386() ? "jmp {*%%ecx|ecx}" : "jmp {*%%rcx|rcx}";
    case THUNK_EXTERNAL:
        return is_i386() ? "jmp __x86_indirect_thunk_ecx" : "jmp __x86_indirect_thunk_rcx";
    default:
        return is_i386() ? RETPOLINE "{movl %%ecx, (%%esp)|mov [esp], ecx}\n\tret"
                         : RETPOLINE "{movq %%rcx, (%%rsp)|mov [rsp], rcx}\n\tret";
    }
#undef RETPOLINE
}

static void build_longjmp(Lowering *lower, Value buffer) {
    static IrAsmOperand operand;
    static const char narrow[] = "{movl (%%edx), %%ebp|mov ebp, [edx]}\n\t"
                                 "{movl 4(%%edx), %%ecx|mov ecx, [edx + 4]}\n\t"
                                 "{movl 8(%%edx), %%esp|mov esp, [edx + 8]}\n\t";
    static const char wide[] = "{movq (%%rdx), %%rbp|mov rbp, [rdx]}\n\t"
                               "{movq 8(%%rdx), %%rcx|mov rcx, [rdx + 8]}\n\t"
                               "{movq 16(%%rdx), %%rsp|mov rsp, [rdx + 16]}\n\t";
    char *text = format_string(
        "%s{movl $1, %%%%eax|mov eax, 1}\n\t%s%s", is_i386() ? narrow : wide,
        indirect_jump_text(lower),
        habit_of(&lower->function.settings->features, TRAPS_AFTER_JUMPS) ? "\n\tint3" : "");
    IrAsm restore = {arena_copy(&lower->function.arena, text, strlen(text) + 1),
                     address_in(lower, "d", &operand), .operand_count = 1};
    free(text);
    build_asm(lower, restore, buffer);
    build_dead_end(&lower->ir, IR_UNREACHABLE);
}

static Value build_time_stamp_by_halves(Lowering *lower) {
    static IrAsmOperand halves[] = {{ASM_REGISTER_OUTPUT, IR_I32, "a", .tied_output = -1},
                                    {ASM_REGISTER_OUTPUT, IR_I32, "d", .tied_output = -1}};
    IrBuilder *ir = &lower->ir;
    Value read = build_asm(lower, (IrAsm){"rdtsc", halves, .operand_count = COUNT_OF(halves)}, 0);
    Value low = build_result(ir, IR_I32, read, 0), high = build_result(ir, IR_I32, read, 1);
    high = build_immediate(ir, IR_SHIFT_LEFT, build_resize(ir, high, IR_I64, false), 32);
    return build_binary(ir, IR_OR, build_resize(ir, low, IR_I64, false), high);
}

static Value build_time_stamp(Lowering *lower) {
    if (is_i386())
        return build_time_stamp_by_halves(lower);
    static IrAsmOperand operand = {ASM_REGISTER_OUTPUT, IR_I64, "a", .tied_output = -1};
    IrAsm read = {"rdtsc\n\t{salq $32, %%rdx|sal rdx, 32}\n\t{orq %%rdx, %%rax|or rax, rdx}",
                  &operand, 1, .clobbered_registers = REGISTER_BIT(RDX)};
    return build_result(&lower->ir, IR_I64, build_asm(lower, read, 0), 0);
}

// Makes the prologue save every register that a caller may have left a pointer in, where a garbage
// collector will find it. The frame pointer is saved because the frame's address is asked for.
static void save_callers_registers(Lowering *lower) {
    static IrAsmOperand operand;
    IrAsm clobber = {"", address_in(lower, "a", &operand), 1,
                     .clobbered_registers = usual_abi()->preserved & ~REGISTER_BIT(RBP)};
    build_asm(lower, clobber, build_operation(&lower->ir, IR_FRAME_ADDRESS, operand.type, NULL, 0));
}

// The runtime library describes the processor as libgcc does.
static Rvalue lower_cpu_supports(Lowering *lower, const Expr *call) {
    enum { WORD_BITS = 32, FIRST_WORD_OFFSET = 12 };
    IrBuilder *ir = &lower->ir;
    uint64_t number = call->arguments[0]->value.low, word = number / WORD_BITS;
    IrSymbol *holder = ir_named_symbol(word ? "__cpu_features2" : "__cpu_model");
    Value address = build_offset(ir, ir_symbol_address(&lower->function, holder),
                                 word ? (word - 1) * sizeof(uint32_t) : FIRST_WORD_OFFSET);
    Value bits = build_load(ir, IR_I32, address, 0);
    bits = build_immediate(ir, IR_SHIFT_RIGHT_UNSIGNED, bits, number % WORD_BITS);
    return scalar(call->type, build_immediate(ir, IR_AND, bits, 1));
}

static Rvalue lower_cpu_is(Lowering *lower, const Expr *call) {
    IrBuilder *ir = &lower->ir;
    uint64_t question = call->arguments[0]->value.low;
    Value address =
        build_offset(ir, ir_symbol_address(&lower->function, ir_named_symbol("__cpu_model")),
                     question % IDENTITY_WORDS * sizeof(uint32_t));
    Value answer = build_load(ir, IR_I32, address, 0);
    return scalar(call->type,
                  build_compare_immediate(ir, IF_EQUAL, answer, question / IDENTITY_WORDS));
}

static Rvalue lower_machine_builtin(Lowering *lower, const Expr *call) {
    if (call->builtin == BUILTIN_INTRINSIC)
        return lower_intrinsic(lower, call);
    if (call->builtin == BUILTIN_CPU_SUPPORTS)
        return lower_cpu_supports(lower, call);
    if (call->builtin == BUILTIN_CPU_IS)
        return lower_cpu_is(lower, call);
    Value argument = call->argument_count ? lower_argument(lower, call, 0).value : 0;
    switch (call->builtin) {
    case BUILTIN_SETJMP: return scalar(call->type, build_setjmp(lower, argument));
    case BUILTIN_LONGJMP: build_longjmp(lower, argument); break;
    case BUILTIN_UNWIND_INIT: save_callers_registers(lower); break;
    case BUILTIN_IA32_RDTSC: return scalar(call->type, build_time_stamp(lower));
    case BUILTIN_IA32_PAUSE: build_asm(lower, (IrAsm){.text = "pause"}, 0); break;
    case BUILTIN_CPU_INIT: return call_runtime(lower, "__cpu_indicator_init", VOID_TYPE, NULL, 0);
    default: assert(!"the front end rewrites every other builtin");
    }
    return no_value();
}

static void put_register_copy(Buffer *text, const char *name) {
    put_format(text, "{mov%c %%%%%s, %%0|mov %%0, %s}", is_i386() ? 'l' : 'q', name, name);
}

static const char *thread_pointer_text(void) {
    return is_i386() ? "{movl %%gs:0, %0|mov %0, gs:0}" : "{movq %%fs:0, %0|mov %0, fs:0}";
}

static void put_jump(Buffer *text, const char *label) {
    put_format(text, "\n\tjmp %s", label);
}

static void put_flag(Buffer *text, uint32_t operand, const char *condition) {
    put_format(text, "\n\tset%s %%b%u", condition, operand);
}

static void put_number(Buffer *text, uint32_t operand, int number) {
    put_format(text, "\n\t{movl $%d, %%%u|mov %%%u, %d}", number, operand, operand, number);
}

// Every lane gets the number, so that no other can raise an exception.
static Value convert_half(Lowering *lower, Value number) {
    IrBuilder *ir = &lower->ir;
    if (!settings_have(lower->function.settings, FEATURE_F16C))
        return 0;
    bool widens = ir_type_of(ir->function, number) == IR_I16;
    Value lanes = build_broadcast(ir, IR_V128, number);
    lanes = widens ? with_form(lower, BUILD(ir, IR_INTRINSIC, IR_V128, lanes), "vcvtph2ps|r|r|")
                   : with_form(lower,
                               BUILD(ir, IR_INTRINSIC_LOAD, IR_V128, lanes,
                                     integer_constant(lower, IR_I32, CURRENT_DIRECTION)),
                               "vcvtps2ph|r|ri|");
    return build_extract(ir, lanes, 0, widens ? IR_F32 : IR_I16);
}

static Value multiply_add(Lowering *lower, const Expr *call) {
    if (!has_fused_multiply_add(lower->function.settings->features.chosen) || uses_x87(lower))
        return 0;
    Value factor = lower_argument(lower, call, 0).value,
          other = lower_argument(lower, call, 1).value;
    Value addend = lower_argument(lower, call, 2).value;
    IrType type = ir_type_for(call->type);
    Value result = BUILD(&lower->ir, IR_INTRINSIC, type, factor, addend, other);
    ir_at(&lower->function, result)->may_raise = true;
    return with_form(lower, result, type == IR_F64 ? "vfmadd132sd|r|frm|" : "vfmadd132ss|r|frm|");
}

static bool can_exchange_wide(const Lowering *lower) {
    return !is_i386() && settings_have(lower->function.settings, FEATURE_CX16);
}

static Value exchange_wide(Lowering *lower, Value address, Value expected, Rvalue desired) {
    static IrAsmOperand operands[] = {{ASM_REGISTER_OUTPUT, IR_I8, "a", .tied_output = -1},
                                      {ASM_REGISTER_INPUT, IR_I64, "D", .tied_output = -1},
                                      {ASM_REGISTER_INPUT, IR_I64, "S", .tied_output = -1},
                                      {ASM_REGISTER_INPUT, IR_I64, "b", .tied_output = -1},
                                      {ASM_REGISTER_INPUT, IR_I64, "c", .tied_output = -1}};
    IrAsm exchange = {"{movq (%%rsi), %%rax|mov rax, [rsi]}\n\t"
                      "{movq 8(%%rsi), %%rdx|mov rdx, [rsi + 8]}\n\t"
                      "lock cmpxchg16b {(%%rdi)|[rdi]}\n\t"
                      "je .Lexchanged%=\n\t"
                      "{movq %%rax, (%%rsi)|mov [rsi], rax}\n\t"
                      "{movq %%rdx, 8(%%rsi)|mov [rsi + 8], rdx}\n"
                      ".Lexchanged%=:\n\t"
                      "sete %0",
                      operands, COUNT_OF(operands), .clobbered_registers = REGISTER_BIT(RDX)};
    Value inputs[] = {address, expected, desired.low, desired.high};
    return build_result(&lower->ir, IR_I8, build_asm_on(lower, exchange, inputs, COUNT_OF(inputs)),
                        0);
}

static Value round_at_once(Lowering *lower, BuiltinId builtin, Value number) {
    IrBuilder *ir = &lower->ir;
    IrType type = ir_type_of(ir->function, number);
    if (ir_is_wide(type) || uses_x87(lower) ||
        !settings_have(lower->function.settings, FEATURE_SSE4_1))
        return 0;
    int mode = builtin == BUILTIN_FLOOR || builtin == BUILTIN_FLOORF   ? DOWN
               : builtin == BUILTIN_CEIL || builtin == BUILTIN_CEILF   ? UP
               : builtin == BUILTIN_TRUNC || builtin == BUILTIN_TRUNCF ? TOWARD_ZERO
                                                                       : CURRENT_DIRECTION;
    Value result = BUILD(ir, mode == CURRENT_DIRECTION ? IR_INTRINSIC_LOAD : IR_INTRINSIC, type,
                         number, number, integer_constant(lower, IR_I32, mode));
    return with_form(lower, result,
                     type == IR_F64 ? FORM_TWIN "roundsd|r|=ri|" : FORM_TWIN "roundss|r|=ri|");
}

// Both begin with an endbr, as the target of an indirect call should.
static const Trampoline *trampoline(void) {
    // movabs $chain, %r10; movabs $entrance, %r11; jmp *%r11
    static const Trampoline wide = {
        "\xf3\x0f\x1e\xfa\x49\xba........\x49\xbb........\x41\xff\xe3", 27, 6, 16, "r10", false};
    // mov $chain, %ecx; mov $entrance, %eax; jmp *%eax
    static const Trampoline narrow = {
        "\xf3\x0f\x1e\xfb\xb9....\xb8....\xff\xe0", 16, 5, 10, "ecx", false};
    return is_i386() ? &narrow : &wide;
}

// No modifier names the upper half, so under "r" it may be in any register.
static const char *upper_constraint(const char *letters) {
    if (is_i386())
        return NULL;
    return string_equal(letters, "A") ? "d" : string_equal(letters, "r") ? "r" : NULL;
}

const MachineLowering x86_lowering = {
    .upper_constraint = upper_constraint,
    .trampoline = trampoline,
    .builtin = lower_machine_builtin,
    .put_register_copy = put_register_copy,
    .thread_pointer_text = thread_pointer_text,
    .move_text = "mov{%z0 %1, %0| %0, %1}",
    .put_jump = put_jump,
    .put_number = put_number,
    .put_flag = put_flag,
    .round = round_at_once,
    .convert_half = convert_half,
    .exchange_wide = exchange_wide,
    .can_exchange_wide = can_exchange_wide,
    .counting_feature = FEATURE_POPCNT,
    .multiply_add = multiply_add,
};
