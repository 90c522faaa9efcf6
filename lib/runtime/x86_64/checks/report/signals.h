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
