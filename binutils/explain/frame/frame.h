// A function's stack frame, as courses draw it: high addresses at the top, and a slot for each
// thing.
//
//        16(%rbp)  an argument        offset 0: where the stack pointer was before the call
//         8(%rbp)  return address     -8
//          (%rbp)  saved %rbp         -16
//        -4(%rbp)  int total          -20
//
// Three witnesses are heard, and each counts from a different place. The debugging information puts
// a variable at a distance from some register, the unwinding table says where registers were saved,
// and the instructions count from a stack pointer that moves. So all are turned into an *offset*
// from the one point that stays still, which DWARF calls the canonical frame address (CFA).
#pragma once

#include "binutils/common/lines/ranges.h"
#include "binutils/explain/model.h"

// Once a function rounds the stack pointer down, what lies below is at no fixed distance from the
// CFA. Such offsets count from this instead, which keeps them in order and far from the others.
#define ALIGNED_ZONE (-((int64_t)1 << 40))
#define UNKNOWN_OFFSET INT64_MIN

typedef enum SlotKind {
    SLOT_RETURN_ADDRESS,
    SLOT_SAVED,
    SLOT_CANARY,
    SLOT_PARAMETER,
    SLOT_VARIABLE,
    SLOT_INCOMING, // an argument that the caller left on the stack
    SLOT_OUTGOING, // one that this function leaves for another
    SLOT_UNNAMED,
    SLOT_PADDING,
    SLOT_VARYING, // its size is known only at run time
    SLOT_KIND_COUNT,
} SlotKind;

// Of a struct. The name is NULL for padding.
typedef struct Member {
    const char *name;
    uint64_t offset, size;
} Member;

typedef struct Use {
    size_t instruction;
    unsigned how;   // USE_READS and so on
    bool is_vacant; // the variable is not known to be there at the time, so it may be another value
} Use;

typedef struct Slot {
    SlotKind kind;
    int64_t offset;
    uint64_t size;
    const char *name;  // of a variable; otherwise NULL
    const char *title; // "char buffer[10]", "saved %rbx"
    const char *note;  // or NULL
    Ranges lives;      // the code during which a variable is here
    VECTOR(Member) members;
    VECTOR(Use) uses;
} Slot;

// A variable that has no slot, or is not always in it.
typedef struct Lodger {
    const char *name, *title;
    const char *home; // "in %rdi, %rbx", "optimised out"
} Lodger;

typedef struct FrameInstruction {
    uint64_t address;
    Text code;
    Effect effect;
    int64_t pointers[POINTER_COUNT]; // the offsets that they hold before it, or UNKNOWN_OFFSET
} FrameInstruction;

typedef struct Frame {
    const char *name;
    const char *file; // NULL without debugging information
    unsigned line;
    Ranges code; // the first holds the entry
    VECTOR(FrameInstruction) instructions;
    VECTOR(Slot) slots; // from the top down
    VECTOR(Lodger) lodgers;
    int64_t pointers[POINTER_COUNT]; // their offsets in the body of the function
    int64_t lowest;                  // that the stack pointer is known to reach
    bool grows;                      // by an amount that is known only at run time
} Frame;

typedef struct Frames {
    const Build *build;
    const CodeReader *reader;
    VECTOR(Frame) all;
} Frames;

extern const char *const slot_kind_names[SLOT_KIND_COUNT];
extern const char *const slot_kind_purposes[SLOT_KIND_COUNT];

// frames.c. Those of the program's functions that have this name, or if it is NULL, all that have
// debugging information.
Frames read_frames(const Build *build, const char *name);

// words.c
const char *show_offset(const Frames *frames, const Frame *frame, int64_t offset);
const char *show_pointer(const Frames *frames, Pointer pointer);
const char *show_instruction(const Frames *frames, const FrameInstruction *instruction);
const char *show_use(const Use *use);
const char *summarise_frame(const Frames *frames, const Frame *frame);

// picture.c. A name that no function has is reported.
void print_frame(const Build *build, const char *name);
