// What the kernel tells a signal handler about an x86-64 processor that has faulted.
#pragma once

#include "lib/runtime/checks/report/reporter.h"

#include <ucontext.h>

static inline Access access_of(const ucontext_t *machine) {
    enum { PAGE_FAULT = 14, WAS_WRITE = 2, WAS_FETCH = 16 };
    const greg_t *registers = machine->uc_mcontext.gregs;
    if (registers[REG_TRAPNO] != PAGE_FAULT)
        return ACCESS_UNKNOWN;
    if (registers[REG_ERR] & WAS_FETCH || registers[REG_RIP] == registers[REG_CR2])
        return ACCESS_EXECUTE;
    return registers[REG_ERR] & WAS_WRITE ? ACCESS_WRITE : ACCESS_READ;
}

// After a call to where there is no code, this is the frame that made the call.
static inline Frame interrupted_frame(const ucontext_t *machine, Access access) {
    static const uint8_t in_dwarf_order[REGISTER_COUNT] = {
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
        REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    Frame frame = {.was_interrupted = true};
    for (size_t i = 0; i < REGISTER_COUNT; i++)
        frame.registers[i] = machine->uc_mcontext.gregs[in_dwarf_order[i]];
    if (access == ACCESS_EXECUTE && read_memory(&frame.registers[REGISTER_INSTRUCTION],
                                                frame.registers[REGISTER_STACK], sizeof(void *))) {
        frame.registers[REGISTER_STACK] += sizeof(void *);
        frame.was_interrupted = false;
    }
    return frame;
}

// Where `call *offset(%rip)` or `jmp *offset(%rip)` goes, if the code starts with that; or 0.
static inline uintptr_t target_through_table(uintptr_t code, uint8_t form) {
    struct __attribute__((packed)) {
        uint8_t opcode, form;
        int32_t offset;
    } indirect;
    uintptr_t target;
    return read_memory(&indirect, code, sizeof indirect) && indirect.opcode == 0xff &&
                   indirect.form == form &&
                   read_memory(&target, code + sizeof indirect + indirect.offset, sizeof target)
               ? target
               : 0;
}

// The function of a shared library that was called just before this address; or 0.
static inline uintptr_t library_callee(uintptr_t return_address) {
    enum { CALL = 0xe8, CALL_FORM = 0x15, JUMP_FORM = 0x25, ENDBR_SIZE = 4 };
    struct __attribute__((packed)) {
        uint8_t opcode;
        int32_t offset;
    } call;
    if (!read_memory(&call, return_address - sizeof call, sizeof call) || call.opcode != CALL)
        return target_through_table(return_address - sizeof call - 1, CALL_FORM);
    uintptr_t stub = return_address + call.offset, target = target_through_table(stub, JUMP_FORM);
    return target ? target : target_through_table(stub + ENDBR_SIZE, JUMP_FORM);
}
