// The location lists of optimised code, gathered as it is printed.
#pragma once

#include "cc1/debug/dwarf.h"
#include "cc1/debug/tracking/tracking.h"

typedef VECTOR(CodeRange) CodeRanges;

// A stretch of code over which one variable stays where it is.
typedef struct Stay {
    CodePoint start, end;
    const Recipe **recipes; // for each of its fragments, or NULL
    struct Stay *next;
} Stay;

typedef struct VariableStays {
    FragmentId *fragments; // by their offsets
    uint32_t fragment_count;
    Stay *first, *last; // the last has no end while it goes on
    bool has_moved;
} VariableStays;

typedef struct CallSite {
    const MachineInstruction *call;
    CodeLabel end;
} CallSite;

typedef struct Locations {
    Dwarf *dwarf;
    const MachineFunction *machine;
    VariableStays *variables; // by their index
    const Recipe **recipes;   // by fragment: where it is now
    VECTOR(uint32_t) moved;   // the variables that have done so since the last label
    VECTOR(CallSite) calls;
    VECTOR(struct Callee *) callees; // of the whole file
    Map callees_by_name;

    const Snapshot *shown;
    RegisterSet hidden;               // recipes of that snapshot that read these are not shown
    RegisterSet spoiled;              // do not hold what the moments say
    uint32_t moment;                  // the latest that was printed, or 0 after a label
    bool is_in_first_block, has_left; // the latest instruction does not go on to the next
    bool lacks_frame;                 // this code is in front of a late prologue
} Locations;

void begin_locations(Locations *locations, const MachineFunction *machine);
void locate_block(Locations *locations, const MachineBlock *block);

// Before the instruction. Returns the moment whose statements begin here, or NULL.
const Moment *locate_before(Locations *locations, const MachineInstruction *instruction);
void locate_after(Locations *locations, const MachineInstruction *instruction);

// Adds DW_AT_location, unless the variable is never known.
void add_tracked_location(Locations *locations, const IrVariable *variable,
                          const CodeRanges *scope);

// expressions.c
void put_slot_address(const MachineFunction *machine, SlotId slot, Buffer *out);
void put_symbol_address(Dwarf *dwarf, DebugSection *section, const IrSymbol *symbol);
void put_register_place(Buffer *out, unsigned number);
// As the location of a variable, or as an expression that gives its value.
void put_recipe_place(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                      const Recipe *recipe);
void put_recipe_value(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                      const Recipe *recipe);

// calls.c
void add_call_site_promise(Dwarf *dwarf); // to the entry of a function that has them
void write_call_sites(Locations *locations);
void write_callees(Locations *locations); // at the end of the file
