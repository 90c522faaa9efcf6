// The stack frame. From high addresses to low:
//
//     the caller's stack arguments     <- the canonical frame address, a multiple of 16
//     the return address
//     the caller's %rbp                <- %rbp, if there is a frame pointer
//     callee-saved registers, and in Microsoft's convention SSE ones below them
//     the guard, buffers, other slots
//     memory from alloca
//     outgoing stack arguments         <- %rsp
//
// A frame that needs more than 16-byte alignment rounds %rsp down, and reaches its slots from
// there. On i386 all is the same with %ebp and %esp, in words of 4 bytes.
#include "cc1/machine/frame.h"
#include "cc1/ir/report.h"
#include "cc1/x86/backend.h"
#include "lib/target/x86/processor.h"

typedef struct Frame {
    MachineFunction *function;
    int64_t word;
    Register saved[8]; // in the order of pushing, without a frame pointer
    unsigned saved_count;
    RegisterSet saved_sse;
    int64_t sse_room;   // the bytes that those take, with padding above them
    int64_t pushed;     // bytes from the frame address to the last saved register
    int64_t adjustment; // bytes that the prologue then takes from %rsp
    bool is_realigned;

    MachineBlock *block; // where instructions go
    MachineInstruction *cursor;
    uint32_t position;
} Frame;

static void add(Frame *frame, MachineOpcode opcode, unsigned count, const Operand *operands) {
    if (backend.instructions[opcode].traits & IS_DIRECTIVE && !options.unwind_tables &&
        !options.debug_level)
        return;
    MachineInstruction *instruction = machine_instruction(frame->function, opcode, count, operands);
    instruction->position = frame->position;
    machine_insert(frame->block, instruction, frame->cursor);
}

static void add0(Frame *frame, MachineOpcode opcode) {
    add(frame, opcode, 0, NULL);
}

static void add1(Frame *frame, MachineOpcode opcode, Operand operand) {
    add(frame, opcode, 1, &operand);
}

static void add2(Frame *frame, MachineOpcode opcode, Operand first, Operand second) {
    add(frame, opcode, 2, (Operand[]){first, second});
}

static Operand dwarf_number(Register reg) {
    return immediate(register_dwarf_number(reg));
}

// One that carries no argument.
static Register probing_register(const MachineFunction *function) {
    return !is_i386() ? R11 : function->ir->convention & CONVENTION_REGISTERS ? RDI : RAX;
}

static void choose_saved_registers(Frame *frame) {
    const MachineFunction *function = frame->function;
    RegisterSet saved = function->written & function->preserved & function->allocatable;
    if (!settings_have(function->ir->settings, FEATURE_SSE2)) // nor do its callees, as gcc has it
        saved &= ~SSE_REGISTERS;
    if (frame->is_realigned && function->moves_stack_pointer)
        saved |= REGISTER_BIT(target_registers.locals_pointer);
    if (!is_allowed(function->ir, MAY_SKIP_STACK_PAGES))
        saved |= REGISTER_BIT(probing_register(function)) & function->preserved;
    for (Register reg = R15; reg >= RAX; reg--)
        if (saved & REGISTER_BIT(reg))
            frame->saved[frame->saved_count++] = reg;
    frame->pushed = frame->word * (1 + function->has_frame_pointer + frame->saved_count);
    frame->saved_sse = saved & SSE_REGISTERS;
    if (frame->saved_sse)
        frame->sse_room =
            frame->pushed % SSE_SIZE + SSE_SIZE * __builtin_popcountll(frame->saved_sse);
    frame->pushed += frame->sse_room;
}

static void lay_out(Frame *frame) {
    MachineFunction *function = frame->function;
    uint64_t top = frame->is_realigned ? 0 : frame->pushed, size = lay_out_slots(function, top);
    // A function that calls nothing may keep a little below the stack pointer.
    bool is_leaf = !function->makes_calls && !function->moves_stack_pointer && !frame->is_realigned;
    bool fits_below = function->locals_size <= (options.red_zone && !is_i386() ? RED_ZONE_SIZE : 0);
    frame->adjustment = is_leaf && fits_below ? 0 : (int64_t)(size - top);
    function->stack_size = frame->pushed + frame->adjustment;
    if (function->has_frame_pointer)
        settle_frame(function, RBP, 2 * frame->word, size);
    else
        settle_frame(function, RSP, frame->pushed + frame->adjustment, size);
}

// To move %rsp by one word, a push or a pop of a register that does not matter is shorter.
static bool adjusts_by_pushing(const Frame *frame) {
    return frame->adjustment == frame->word && !is_for_debugging(frame->function->ir);
}

// While probing moves %rsp by steps, a register holds its goal and the unwinder counts from there.
static void make_room(Frame *frame) {
    const MachineFunction *function = frame->function;
    bool probes = !is_allowed(function->ir, MAY_SKIP_STACK_PAGES) &&
                  frame->adjustment + function->frame_alignment > STACK_GUARD_SIZE;
    Register goal = probes ? probing_register(function) : RSP;
    if (probes)
        add2(frame, X86_LEA, in_whole(goal), at_register(RSP, -frame->adjustment, 0));
    else if (adjusts_by_pushing(frame))
        add1(frame, X86_PUSH, in_whole(RAX));
    else if (frame->adjustment)
        add2(frame, X86_SUB, in_whole(RSP), immediate(frame->adjustment));
    if (frame->adjustment && !function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(frame->pushed + frame->adjustment));
    if (frame->is_realigned)
        add2(frame, X86_AND, in_whole(goal), immediate(-(int64_t)function->frame_alignment));
    if (!probes)
        return;
    if (!function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(goal));
    add1(frame, X86_PROBE, in_whole(goal));
    if (!function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(RSP));
}

static void save_sse_registers(Frame *frame) {
    add2(frame, X86_SUB, in_whole(RSP), immediate(frame->sse_room));
    if (!frame->function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(frame->pushed));
    int64_t offset = 0;
    for (RegisterSet rest = frame->saved_sse; rest; rest &= rest - 1, offset += SSE_SIZE) {
        Register reg = first_register(rest);
        add2(frame, X86_MOVAPS, at_register(RSP, offset, SSE_SIZE), in_register(reg, SSE_SIZE));
        add2(frame, MACHINE_CFI_OFFSET, dwarf_number(reg), immediate(offset - frame->pushed));
    }
}

static void restore_sse_registers(Frame *frame) {
    int64_t offset = 0;
    for (RegisterSet rest = frame->saved_sse; rest; rest &= rest - 1, offset += SSE_SIZE)
        add2(frame, X86_MOVAPS, in_register(first_register(rest), SSE_SIZE),
             at_register(RSP, offset, SSE_SIZE));
    add2(frame, X86_ADD, in_whole(RSP), immediate(frame->sse_room));
    if (!frame->function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(frame->pushed - frame->sse_room));
}

// For -pg. The C library's two functions keep the registers that hold arguments, and find the
// caller's caller through the frame pointer or on top of the stack. They are reached through the
// GOT, because binding one lazily would not keep those registers.
static void call_profiler(Frame *frame, const char *name) {
    Operand entry = at_symbol(ANCHOR_GOT, ir_runtime_function(name), frame->word);
    if (!is_i386() || options.code_model == CODE_FIXED) {
        add1(frame, X86_CALL, entry);
        return;
    }
    if (options.profiling.precedes_prologue && !diag_error_count)
        report_in_function(SEVERITY_ERROR, frame->function->ir, 0,
                           "-mfentry is not supported in position-independent code for i386");
    entry.name[BASE] = entry.real[BASE] = RBX;
    add1(frame, X86_PUSH, in_whole(RBX));
    add1(frame, X86_FIND_GOT, in_whole(RBX));
    add1(frame, X86_CALL, entry);
    add1(frame, X86_POP, in_whole(RBX));
}

static void add_prologue(Frame *frame) {
    MachineFunction *function = frame->function;
    int64_t depth = frame->word;
    if (function->has_frame_pointer) {
        add1(frame, X86_PUSH, in_whole(RBP));
        add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth += frame->word));
        add2(frame, MACHINE_CFI_OFFSET, dwarf_number(RBP), immediate(-depth));
        add2(frame, X86_MOV, in_whole(RBP), in_whole(RSP));
        add1(frame, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(RBP));
        if (function->ir->calls_profiler && !options.profiling.precedes_prologue)
            call_profiler(frame, "mcount");
    }
    for (unsigned i = 0; i < frame->saved_count; i++) {
        add1(frame, X86_PUSH, in_whole(frame->saved[i]));
        depth += frame->word;
        if (!function->has_frame_pointer)
            add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth));
        add2(frame, MACHINE_CFI_OFFSET, dwarf_number(frame->saved[i]), immediate(-depth));
    }
    if (frame->saved_sse)
        save_sse_registers(frame);
    make_room(frame);
    if (frame->is_realigned && function->moves_stack_pointer)
        add2(frame, X86_MOV, in_whole(target_registers.locals_pointer), in_whole(RSP));
}

static void add_epilogue(Frame *frame) {
    const MachineFunction *function = frame->function;
    bool is_moved = frame->is_realigned || function->moves_stack_pointer;
    bool uses_leave = function->has_frame_pointer && !frame->saved_count && !frame->saved_sse &&
                      (frame->adjustment || is_moved);
    int64_t depth = frame->pushed;
    if (is_moved && !uses_leave)
        add2(frame, X86_LEA, in_whole(RSP), at_register(RBP, 2 * frame->word - depth, 0));
    else if (adjusts_by_pushing(frame) && !uses_leave && frame->cursor->opcode == MACHINE_RETURN)
        add1(frame, X86_POP, in_whole(RCX));
    else if (frame->adjustment && !uses_leave)
        add2(frame, X86_ADD, in_whole(RSP), immediate(frame->adjustment));
    if (frame->adjustment && !function->has_frame_pointer)
        add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth));
    if (frame->saved_sse)
        restore_sse_registers(frame);
    depth -= frame->sse_room;
    for (unsigned i = frame->saved_count; i--;) {
        add1(frame, X86_POP, in_whole(frame->saved[i]));
        if (!function->has_frame_pointer)
            add1(frame, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth -= frame->word));
    }
    if (!function->has_frame_pointer)
        return;
    if (uses_leave)
        add0(frame, X86_LEAVE);
    else
        add1(frame, X86_POP, in_whole(RBP));
    add2(frame, MACHINE_CFI_DEF_CFA, dwarf_number(RSP), immediate(frame->word));
}

// The unwinder reads the directives in the order of the code, so any code after an epilogue needs
// the description of the whole frame back.
static void leave_frame(Frame *frame, MachineBlock *block) {
    MachineInstruction *exit = block->last;
    bool needs_state = block->next && frame->pushed + frame->adjustment > frame->word;
    frame->block = block;
    frame->cursor = exit;
    frame->position = exit->position;
    if (needs_state)
        add0(frame, MACHINE_CFI_REMEMBER_STATE);
    add_epilogue(frame);
    frame->cursor = NULL;
    if (needs_state)
        add0(frame, MACHINE_CFI_RESTORE_STATE);
}

static void move_to_start(Frame *frame, MachineBlock *block) {
    frame->block = block;
    frame->cursor = block->first;
    frame->position = block->first ? block->first->position : 0;
}

static void mark_popping_calls(const MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next)
        for (MachineInstruction *at = block->first; at; at = at->next)
            if (at->opcode == X86_CALL && at->operand_count > 1)
                at->condition |= MOVES_FRAME_BASE;
}

void x86_build_frame(MachineFunction *function) {
    Frame frame = {function, word_size(), .is_realigned = is_realigned(function)};
    if (!is_for_debugging(function->ir))
        x86_reuse_flags(function);
    if (function->widest_vector > SSE_SIZE)
        x86_clear_upper_halves(function);
    if (is_i386() && !function->has_frame_pointer && (options.unwind_tables || options.debug_level))
        mark_popping_calls(function);
    choose_saved_registers(&frame);
    lay_out(&frame);
    MachineBlock *late = function->late_prologue;
    MachineBlock *block = late ? late : function->first_block;
    for (; block && !block->lacks_frame; block = block->next)
        if (block->last && machine_has(block->last, RETURNS))
            leave_frame(&frame, block);
    if (block) { // from here on the unwinder is told what it knew before the prologue
        move_to_start(&frame, block);
        add0(&frame, MACHINE_CFI_RESTORE_STATE);
    }
    // The usual prologue is a block of its own, so that the body starts where the second one does.
    frame.block = machine_new_block(function, NULL);
    frame.cursor = NULL;
    frame.position = 0;
    if (options.mark_branch_targets)
        add0(&frame, branch_target_mark());
    if (function->ir->calls_profiler && options.profiling.precedes_prologue)
        call_profiler(&frame, "__fentry__");
    if (late) {
        move_to_start(&frame, late);
        machine_remove(late, late->first);
        frame.cursor = late->first;
        if (block)
            add0(&frame, MACHINE_CFI_REMEMBER_STATE);
    }
    add_prologue(&frame);
}
