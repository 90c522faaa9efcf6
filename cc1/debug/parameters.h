// Where the parameters of an optimised function are, so that a backtrace can show them.
#pragma once

#include "cc1/debug/dwarf.h"
#include "cc1/machine/machine.h"

enum { MOST_TRACKED = 16 }; // no convention has more registers for arguments

// For each parameter that arrived in a register, all the registers that hold its value.
typedef struct Holders {
    RegisterSet of[MOST_TRACKED];
    bool is_reached;
} Holders;

// A stretch of code over which a parameter is in one register.
typedef struct Stay {
    Register reg;
    CodeRange range;
    bool ends_in_call; // which destroys the register: the stay ends within that instruction
} Stay;

typedef struct TrackedParameter {
    const IrVariable *variable;
    VECTOR(Stay) stays;
    Register current; // of the last stay, if that has not ended
} TrackedParameter;

typedef struct ParameterTracker {
    Dwarf *dwarf;
    TrackedParameter parameters[MOST_TRACKED];
    unsigned count;
    Holders *at_block; // by the block's index
    Holders now;
} ParameterTracker;

// These three follow the printing of a function: at its start, after each block's label, and after
// each instruction.
void begin_tracking(ParameterTracker *tracker, const MachineFunction *function);
void track_block(ParameterTracker *tracker, const MachineBlock *block);
void track_instruction(ParameterTracker *tracker, const MachineInstruction *instruction);

// Gives the entry being written a list of locations, if this variable was tracked.
void add_tracked_location(ParameterTracker *tracker, const IrVariable *variable, CodeLabel end);

// As put_location, for a variable that is in a register.
void put_register_location(Dwarf *dwarf, CodeRange range, int end_shift, Register reg);
