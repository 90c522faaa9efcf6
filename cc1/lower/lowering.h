// The state of lowering. Its files form three layers, each of which uses only those before it:
//
//   this folder   what outlives a function: symbols, static data, descriptions for the debugger
//   value/        operations on values that are already lowered
//   tree/         the walk over the syntax tree, whose functions are named lower_...
//
// Beside them, and reached through tables, abi/ has the calling conventions, and a folder for each
// architecture has its MachineLowering.
#pragma once

#include "cc1/ir/build.h"
#include "cc1/ir/sink.h"
#include "cc1/lower/abi/abi.h"
#include "cc1/opt/costs.h"
#include "cc1/sema/ast.h"
#include "cc1/sema/messages/report.h"
#include "lib/base/map.h"

// An operand of && or || that waits for the one before it to be lowered.
typedef struct PendingTest {
    const Expr *condition;
    BlockId entry, if_true, if_false;
    Likelihood likelihood;
    bool is_operand;   // of && or ||
    Location location; // of the statement or operator that makes the test
} PendingTest;

// What is known about the function being lowered.
typedef struct FunctionState {
    const Symbol *symbol;
    Function *tree;
    unsigned level; // and the slot that holds its chain, if it is nested: see value/chain.c
    SlotId chain;
    const Abi *abi;
    Type *result_type;
    Location body_start;
    const Scope *outermost; // the scope of its body, which the parameters share
    bool is_past_outermost; // another scope has been entered since
    BlockId late_return;    // where a return goes once its cleanups are done
    SlotId late_result;     // and where it leaves a result that is not returned in memory
    SlotId result_pointer;  // holds the hidden argument of a function that returns in memory
    BlockId dispatch;       // the block that every computed goto goes through, and
    SlotId dispatch_target; // where they leave the address
    Cleanup *cleanups;      // those in force
    BlockId resume;         // the last of the landing pads, if any call lands, and
    SlotId exception;       // where they keep the exception
    SlotId current_pad;     // while any instruction may land: holds the pad that it needs
    BlockId choice_of_pad;  // and the block that goes there
    bool keeps_traps;       // -fnon-call-exceptions, in code that may run
    SlotId saved_arguments; // for __builtin_apply_args
    uint32_t scope;         // among the IrScopes
    uint32_t clock;         // for the lifetimes of slots
    uint32_t alloca_count;
    bool sets_rounding;    // so a floating intrinsic depends on where it stands
    size_t open_at_switch; // how many of `open_slots` were there when the innermost switch began
    RegisterSet guarded_registers;  // see guard_register
    Map ways_out;                   // see jump_out
    StackProtection protected_from; // the weakest level that would guard this function

    bool is_covered, calls_hooks; // see tree/profile.h
    bool has_return_statement;
    const Expr *argument, *last_marked;
    Location argument_location;
    Value last_mark;
} FunctionState;

// What -fsanitize=memory knows of a variable that no pointer can reach.
typedef struct Watched {
    bool starts_unset;
    bool is_suspect; // it starts unset, or is given a copy
    BlockId set_in;  // for the rest of this block it needs no test
    SlotId flag;     // holds 1 until it is set; or 0
} Watched;

typedef struct PendingCheck {
    Value check;
    SlotId slot;
    bool if_suspect;
} PendingCheck;

// See value/unset.h.
typedef struct UnsetState {
    VECTOR(Watched) variables; // by SlotId
    VECTOR(PendingCheck) checks;
    Value made, note_of_made; // the value that was last computed to be copied, and its check
    SiteId site_of_made;
    struct {
        Location location;
        SiteId site;
    } declarations[61];       // a cache
    const Expr *flagged_read; // whether it finds unset bytes is to be stored in `flag`
    SlotId flag;
    const char *receiver; // the library function whose arguments are being lowered, or NULL
} UnsetState;

// Code that puts one word of its own in a register, and jumps to where another says.
typedef struct Trampoline {
    char code[32];
    uint8_t code_size, chain_offset, entrance_offset; // in bytes
    const char *chain_register;
    bool must_clear_cache; // before instructions that were stored as data can run
} Trampoline;

// What each architecture does in its own way.
typedef struct MachineLowering {
    Rvalue (*builtin)(struct Lowering *lower, const Expr *call); // one that tree/builtin/ lacks
    void (*put_register_copy)(Buffer *text, const char *name);   // an asm that copies it to %0
    const char *move_text; // one that moves %1 to %0, if there are address spaces
    void (*put_jump)(Buffer *text, const char *label);              // a line of an asm's text
    void (*put_number)(Buffer *text, uint32_t operand, int number); // one that keeps the flags
    // As compare_and_exchange in value/atomic.h, for an integer of 16 bytes. May be NULL.
    Value (*exchange_wide)(struct Lowering *lower, Value address, Value expected, Rvalue desired);
    bool (*can_exchange_wide)(const struct Lowering *lower); // NULL if every processor can
    // floor, ceil, trunc or rint as one instruction; or 0 if there is none. May be NULL.
    Value (*round)(struct Lowering *lower, BuiltinId builtin, Value number);
    // These too give 0 unless the function's processor has an instruction.
    Value (*convert_half)(struct Lowering *lower, Value number); // an I16 to an F32, or back
    Feature counting_feature; // that has an instruction for IR_COUNT_ONES
    // A call of fma or fmaf, or 0. Only then are the arguments left alone.
    Value (*multiply_add)(struct Lowering *lower, const Expr *call);
    const Trampoline *(*trampoline)(void);
    const char *(*thread_pointer_text)(void); // an asm that copies it to %0
    int frame_record; // how far from a frame's address the caller's and the return address lie

    // The rest may be NULL.
    // The constraint for the upper half of an operand of two words, or NULL if there is none.
    const char *(*upper_constraint)(const char *letters);
    // A line of an asm's text that sets the operand to the truth of a flag, as in "=@cceq".
    void (*put_flag)(Buffer *text, uint32_t operand, const char *condition);
    // Between an I64 without a sign and an F32 or F64, in one instruction.
    Value (*convert_unsigned)(struct Lowering *lower, Value number, IrType type);
    Value (*plain_return_address)(struct Lowering *lower, Value saved); // without any signature
} MachineLowering;

typedef struct Lowering {
    const MachineLowering *machine;
    const IrSink *sink;
    CatchUp *catch_up;
    IrBuilder ir;
    IrFunction function;
    FunctionState state;
    UnsetState unset;
    Map sections;    // what each of the user's holds
    Map protections; // from a Tag's address to the StackProtection that its members call for

    const Expr *member_index; // an EXPR_DEREFERENCE whose index -fsanitize=address tests
    const Expr *addressed; // the operand of the & that is being lowered, which may be past an end
    const Expr *indexed;   // the decay of an array that is about to be indexed, and so may not
    const Expr *marked_member; // an EXPR_ADDRESS that is to get an IR_MEMBER

    // Stacks, on which each user leaves what it found.
    VECTOR(SlotId) live_slots;
    VECTOR(SlotId) open_slots;      // whose scopes -fsanitize=address marks
    VECTOR(SlotId) ended_slots;     // see mark_end_of_loop
    VECTOR(const Expr *) operators; // of a left-deep expression
    VECTOR(PendingTest) tests;
    VECTOR(const Stmt *) label_sharings; // of the open scopes
    VECTOR(Rvalue) arguments;

    VECTOR(const Cleanup *) landings; // those that need a landing pad

    VECTOR(IrPiece) pieces; // of the static object being lowered
    Map strings;            // from a literal's bytes to its IrSymbol
    Arena arena;            // for the keys and values of the maps
    uint32_t static_count;  // numbers the statics that have no linkage
} Lowering;

static inline bool is_guarded(const Lowering *lower) {
    return UNLIKELY(lower->function.settings->checks & CHECK_BIT(ADDRESS));
}

static inline Value integer_constant(Lowering *lower, IrType type, uint64_t bits) {
    return ir_constant(&lower->function, type, bits);
}

// Whether __builtin_va_arg_pack can mean anything: the function has a `...`, and may be inlined.
static inline bool has_argument_pack(const Lowering *lower) {
    return lower->function.is_variadic &&
           (lower->function.always_inline || options.file_settings.optimization);
}

static inline SlotId new_pointer_slot(Lowering *lower) {
    TypeShape pointer = options.target->shapes[C_POINTER];
    return ir_new_slot(&lower->function, pointer.size, pointer.alignment);
}

static inline BlockId new_block(Lowering *lower) {
    return ir_new_block(&lower->function);
}

// One that stands for a place in the source, and not for a step within some operation.
static inline BlockId new_source_block(Lowering *lower) {
    BlockId block = new_block(lower);
    ir_block(&lower->function, block)->is_in_source = true;
    return block;
}

static inline BlockId label_block(Lowering *lower, Label *label) {
    if (!label->lowered)
        label->lowered = new_source_block(lower);
    return label->lowered;
}
