// The intermediate representation, or IR: what is left of a C function once its types, scopes and
// statements are gone. C has many ways to say one thing, and a processor has its own oddities. The
// IR lies between them, with a few dozen plain operations, so that each improvement is written once
// for every program and every machine. Here is a function, and its IR as -fdump-ir prints it:
//
//     int at_least(int x, int least) {      b1:  %1 = i32 parameter 0
//         if (x < least)                         %2 = i32 parameter 1
//             x = least;                         %3 = i32 compare less %1, %2
//         return x + 1;                          branch %3 -> b2, b3
//     }                                     b2:  jump -> b3
//                                           b3:  %4 = i32 phi b1 %1, b2 %2
//                                                %5 = i32 add no_wrap %4, i32:1
//                                                return %5
//
// A function is a list of blocks. A block is a run of instructions that is entered only at its top,
// and ends in a terminator, which says where to go next. Those blocks are its successors, and it is
// one of their predecessors. Every `if`, loop and `goto` comes down to this graph.
//
// An instruction has an opcode from opcodes.def, some operands, and at most one result. No result
// is ever assigned a second time, which is called static single assignment form, or SSA. So an
// instruction and its result can share one name, a Value, which is an index into the function's
// array of instructions; and to learn what an operand holds, a pass looks at the one instruction
// that made it. That instruction must run before its users on every path: it dominates them.
//
// But x is assigned twice. Where two versions of a variable meet, a phi makes a third: %4 is %1 if
// control came from b1, and %2 if it came from b2. Lowering never has to make one. It gives each
// variable a slot in the stack frame, and loads and stores that, which is also how -O0 leaves it.
// The optimiser then turns the slots into values, as cc1/opt/memory/promote_slots.c explains.
//
// Types say only how large a value is and whether it is an integer, floating or a vector. A sign
// belongs to the operation, as in `less` against `below`. An address is an integer, and a struct is
// some bytes in memory. Flags keep what C promised: `no_wrap` above records that an int may not
// overflow.
//
// Constants, such as i32:1, and the addresses of symbols, slots and labels are values too, but
// belong to no block. Instruction selection makes them afresh wherever they are used.
#pragma once

#include "cc1/convention.h"
#include "cc1/ir/access_tag.h"
#include "cc1/ir/symbol.h"
#include "cc1/ir/types.h"
#include "lib/base/arena.h"
#include "lib/base/vector.h"
#include "lib/floating/bits.h"

typedef uint32_t Value;   // 0 is no value
typedef uint32_t BlockId; // 0 is no block
typedef uint32_t SlotId;  // 0 is no slot

typedef enum Opcode {
#define OPCODE(id, ...) IR_##id,
#include "cc1/ir/opcodes.def"
#undef OPCODE
    IR_OPCODE_COUNT
} Opcode;

typedef enum OpcodeProperty {
    OP_FLOATING = 1,    // belongs to no block
    OP_PURE = 2,        // the result depends on the operands alone, and nothing else happens
    OP_COMMUTATIVE = 4, // the two operands may change places
    OP_MAY_TRAP = 8,    // must not be run where the program would not have run it
    OP_READS = 16,      // memory
    OP_WRITES = 32,     // memory, or has some other effect
    OP_TERMINATOR = 64,
    OP_BASIC = 128,     // one of the four operations that floating types have too
    OP_BITWISE = 256,   // AND, OR or XOR
    OP_SHIFT = 512,     // or a rotation: its second operand is a count of bits, and so an I32
    OP_QUESTION = 1024, // asks what the optimiser knows of its operand, rather than using the value
    OP_HAS_NUMBER = 2048,  // an `index` or a `size`, which the textual form gives as a bare number
    OP_CHECKS = 1 << 12,   // a run-time check at its `site`: it must run, but touches no memory
    OP_LANEWISE = 1 << 14, // it may give a vector, each lane of which build_one_lane can compute
    OP_HAS_FORM = 1 << 13,
    OP_OPAQUE =
        1 << 15, // as good as pure, so it may be shared or moved; but no rule knows its value
} OpcodeProperty;

typedef enum InstructionFlag {
    IR_VOLATILE = 1, // a memory operation that must happen exactly as written
    IR_ATOMIC = 2,   // a load or store that also orders others; it has an `order`
    IR_NO_WRAP = 4,  // signed overflow cannot happen in this add, subtract, multiply or left shift
    IR_EXACT = 8,    // this division or signed right shift leaves no remainder
    IR_STEP = 16,    // this add steps a counter: an address should use the sum, not fold it in
    IR_POINTER = 32, // this add is C's pointer arithmetic, so the sum lies in the same object
} InstructionFlag;

// Numbered as the __ATOMIC_ macros are.
typedef enum MemoryOrder {
    ORDER_RELAXED,
    ORDER_CONSUME,
    ORDER_ACQUIRE,
    ORDER_RELEASE,
    ORDER_ACQUIRE_RELEASE,
    ORDER_SEQUENTIAL,
} MemoryOrder;

// What an IR_OBJECT_SIZE asks. The first two are the bits of the builtin's second argument.
enum { SIZE_OF_MEMBER = 1, SIZE_AT_LEAST = 2, SIZE_AT_RUN_TIME = 4 };

// What an IR_CHECK_POINTER asks: that any of the low bits be zero, and that the whole not be.
enum { POINTER_LOW_BITS = 127, POINTER_NOT_NULL = 128 };

typedef enum Likelihood { EVEN_ODDS, LIKELY_TRUE, LIKELY_FALSE } Likelihood;

// Lowering applies the calling convention's rules for C types, so a call passes only scalars and
// blocks. A scalar takes the next free register of its kind, or else the stack; F80 always takes
// the stack. A block is copied to the stack, and the operand that stands for it is its address.
// Microsoft's convention passes only integers, F32 and F64, and places them by position.
//
// On i386 every argument goes on the stack in order, in slots of 4 bytes, except as the call's
// `convention` says; cc1/convention.h describes that, and what the callee pops. A result is one
// I32, I64, F32, F64, F80 or vector. Abi's place_argument and place_result know all this.
typedef struct IrBlockArgument {
    uint64_t size;      // may be 0
    uint32_t alignment; // 0 if the argument is a scalar
} IrBlockArgument;

enum { IR_MEASURED_ARGUMENTS = 4 };

// How many registers a result may come back in. The call is the first, and IR_RESULTs are the rest.
enum { IR_MOST_RESULTS = 4 };

// The index of the IR_RESULT that is a landing call's exception. That is null if the callee
// returned; if not, the other results mean nothing. cc1/lower/tree/landing.c explains.
enum { IR_EXCEPTION_RESULT = IR_MOST_RESULTS - 1 };

// A function that a profile often saw called through a pointer.
typedef struct IrLikelyCallee {
    uint32_t identity; // see IrProfile
    uint32_t percent;  // of the calls; 0 if there is no such function
} IrLikelyCallee;

enum { IR_LIKELY_CALLEES = 2 };

// An argument for `...` that is not just one scalar. See cc1/lower/value/forwarding.c.
typedef struct IrLooseArgument {
    uint32_t first, count; // the call's arguments that stand for it, with any filling before it
    IrBlockArgument whole; // as it would go on the stack
    uint8_t part_count;    // as it would go in registers; 0 if its place makes no difference
    uint8_t types[IR_MOST_RESULTS], offsets[IR_MOST_RESULTS], sizes[IR_MOST_RESULTS];
} IrLooseArgument;

typedef struct IrCall {
    IrBlockArgument *blocks;                    // one for each argument, or NULL if all are scalars
    uint8_t later_results[IR_MOST_RESULTS - 1]; // their IrTypes, and then IR_VOID
    bool is_variadic;        // or has no prototype: %al must count the SSE registers
    bool is_tail;            // set by the optimiser: the next instruction returns the result
    bool forwards_arguments; // __builtin_va_arg_pack(): inlining appends the caller's extra ones
    bool may_unwind;         // -fexceptions: the unwinder may leave the callee
    bool is_copy;            // inlining made it, from a body that has other uses
    bool must_stay;          // a check of its arguments needs it as a call
    bool lands;              // if it does, the call returns all the same: see IR_EXCEPTION_RESULT
    Convention convention;
    IrEffects effects;
    uint32_t loose_count;
    IrLooseArgument *loose; // in order
    // The library function that the call means, whatever the callee's symbol is named or defined to
    // be: for __builtin_memcpy, and for calls that the compiler makes. Otherwise NULL.
    const char *library_name;
    const char *error, *warning; // from attributes: to report if the call is left in the code
    // For __builtin_object_size in an always_inline callee: how many bytes are left in the member
    // of a struct that each of the first arguments points into, or 0.
    uint32_t member_rooms[IR_MEASURED_ARGUMENTS];
    uint16_t
        size_operands[2]; // attribute alloc_size: those that multiply to the result's size, or 0
    IrLikelyCallee likely_callees[IR_LIKELY_CALLEES]; // the likeliest first
} IrCall;

typedef struct IrParameter {
    IrType type; // IR_VOID for a block, which becomes the slot below
    SlotId slot;
    // Attribute access: it points to as many elements as that parameter says. The size is 0 if not.
    uint32_t counted_by, element_size;
    bool is_restricted;
} IrParameter;

// The values from `low` to `high`. Cases are sorted and disjoint as signed numbers of the
// operand's type, whatever the type was in C.
typedef struct IrCase {
    int64_t low, high;
    uint32_t successor; // an index into the block's successors
} IrCase;

typedef struct IrSwitch {
    IrCase *cases;
    uint32_t count;
    uint32_t limit; // set by the optimiser: the value is below this, as an unsigned number; or 0
} IrSwitch;

typedef enum AsmOperandKind {
    ASM_REGISTER_OUTPUT, // takes no IR operand; an IR_RESULT fetches it
    ASM_REGISTER_INPUT,  // the IR operand is the value
    ASM_MEMORY_OUTPUT,   // the IR operand is the address
    ASM_MEMORY_INPUT,
    ASM_IMMEDIATE, // the IR operand is, or will fold to, a constant or a symbol plus a constant
} AsmOperandKind;

typedef struct IrAsmOperand {
    AsmOperandKind kind;
    IrType type;               // of the value; for memory, the type of that size or IR_VOID
    const char *constraint;    // one alternative, without = + & or %
    const char *register_name; // of a register variable, or NULL; one pointer for each variable
    int tied_output;           // for an input that shares an output's register; otherwise -1
    bool is_early_clobber;
    uint8_t space; // of memory: an AddressSpace
} IrAsmOperand;

// The text names operands by number only; "+r" has become an output and a tied input after the
// others. %l0 is the first label of an asm goto.
typedef struct IrAsm {
    const char *text;
    IrAsmOperand *operands;
    uint32_t operand_count;
    uint64_t clobbered_registers; // a RegisterSet
    bool clobbers_memory;
    bool is_volatile;
    bool is_basic;           // has no operands, so % means nothing
    uint64_t read_registers; // a RegisterSet, kept clear of other values earlier in the block
} IrAsm;

// The bytes of a constant of a wide floating type.
typedef Bits IrWide;

enum { IR_INLINE_OPERANDS = 4 };

typedef struct Instruction {
    uint8_t opcode;              // an Opcode
    uint8_t type;                // the IrType of the result
    uint8_t flags;               // InstructionFlags
    union {                      // opcodes.def says which of these an opcode has
        uint8_t condition;       // a Condition
        uint8_t lane;            // the IrType of each element of a vector
        uint8_t order;           // a MemoryOrder
        uint8_t likelihood;      // a Likelihood
        uint8_t locality;        // how long a prefetched line is wanted, from 0 to 3
        uint8_t question;        // the SIZE_ bits
        uint8_t pointer_test;    // the POINTER_ bits
        uint8_t alignment_power; // both addresses of a block are known to be multiples of 2^this
        bool is_unsigned;
        bool is_high_half; // of a parameter: see cc1/opt/legalize/pairs.c
        bool may_raise;    // a floating exception
        uint8_t variant;   // whichever it is, for code that copies, compares or prints instructions
    };
    BlockId block;
    Value previous, next;
    uint32_t position; // an index into the function's positions
    uint32_t operand_count;
    union { // read both by the names below, or through ir_operands
        Value inline_operands[IR_INLINE_OPERANDS];
        Value *many;
    };
    union { // see opcodes.def
        int64_t integer;
        uint64_t size;
        uint32_t index;
        MemoryOrder failure_order;
        AccessTag tag;
        SlotId slot;
        SiteId site;
        BlockId label;
        IrSymbol *symbol;
        IrWide *wide;
        const uint8_t *bytes;    // from ir_lasting_bytes
        uint64_t lane_condition; // a Condition
        uint64_t from_lane;      // an IrType
        uint64_t combiner;       // an Opcode
        IrCall *call;
        IrSwitch *table;
        IrAsm *assembly;
        const char *form; // only the back end can read it; from ir_lasting_bytes
    };
} Instruction;

typedef struct Block {
    Value first, last;
    BlockId previous, next; // in the order of the code
    BlockId *successors;
    uint32_t successor_count;
    uint32_t predecessor_count;
    BlockId *predecessors; // kept by the optimiser; a phi's operands are in the same order
    uint32_t *arrivals;    // for each successor, this edge's index among its predecessors
    uint32_t *departures;  // for each predecessor, this edge's index among its successors
    // For each successor, how often a profile saw that way taken; or NULL. Copies of the block have
    // the same counts, so only their proportions mean anything.
    float *counts;
    IrSymbol *label; // its name, if its address is taken; such a block is never removed
    bool is_placed;
    bool awaits_unrolling; // the header of a loop for unroll_remaining_loops
    bool is_in_source;     // set by lowering, for coverage: a statement or a condition starts here
    // The optimiser sets these two last of all, for the register allocator.
    uint32_t loop;    // the innermost that it is in, as an index into the function's loops; or 0
    float frequency;  // how often it is thought to run for each call of the function
    bool is_framed;   // it comes after the function's `first_framed`, or is that
    bool is_targeted; // for the builder: something jumps here
} Block;

// A natural loop. Loop 0 stands for the whole function.
typedef struct IrLoop {
    BlockId header;
    uint32_t parent;
} IrLoop;

// What a slot is to the program, which decides its place in a frame that is not optimised.
typedef enum SlotRole {
    SLOT_TEMPORARY,
    SLOT_VALUE,        // a scalar variable that is only ever loaded and stored
    SLOT_OBJECT,       // any other variable of the function's outermost block
    SLOT_INNER_OBJECT, // the same, of another block
    SLOT_ARGUMENT,     // the copy of a parameter
} SlotRole;

typedef struct Slot {
    uint64_t size;
    uint32_t alignment;
    const char *name;   // of the variable, or NULL for a temporary
    bool is_parameter;  // lies in the caller's frame, as a block argument
    bool is_buffer;     // holds an array: a stack protector puts it next to the guard
    bool holds_text;    // an array of characters, which comes before the other buffers
    bool is_aggregate;  // a variable that is an array, a struct or a union
    uint8_t role;       // a SlotRole
    bool is_dead;       // set by the optimiser: takes no room
    bool is_stale;      // set by the optimiser: may not hold its variable's latest value
    bool is_too_costly; // set by the optimiser: as values, it would need too many phis
    bool is_pointed_to; // at -Og: it stays in memory, for a debugger to follow there
    // Slots with disjoint lifetimes may share memory. Both ends come from one counter that
    // lowering advances at each scope's start and end; a zero end means the whole function.
    uint32_t lifetime_start, lifetime_end;
    SiteId site;       // under -fsanitize=address, the declaration of its variable
    uint32_t fragment; // which part of which variable it holds, if the function has notes
} Slot;

// Where an instruction came from. Scope 0 is the function's outermost.
typedef struct Position {
    uint32_t location; // a byte offset in the preprocessed text
    uint32_t scope;    // an index into the function's scopes
    SiteId site;       // under -fsanitize=address, the access or the library call that is made
} Position;

// A block scope with variables in it, or the body of a function that was inlined.
typedef struct IrScope {
    uint32_t parent;
    const struct DebugFunction *inlined; // NULL for a block
    uint32_t call_location;
} IrScope;

// A variable that a debugger should know.
typedef struct IrVariable {
    struct DebugVariable *description;
    uint32_t scope;
    SlotId slot;             // 0 for one that is not in the frame
    uint32_t guarded_offset; // if not 0, it lies this far from the address that the slot holds
} IrVariable;

// What -fprofile-use knows of a whole function. All is zero if it knows nothing.
typedef struct IrProfile {
    float calls;       // how often it was called
    float hot_count;   // code that ran this often matters to the speed of the whole program
    uint32_t identity; // which tells it from the functions of every file
    bool is_hot;       // set by the optimiser, last of all: some of its code is
} IrProfile;

typedef struct Notes Notes;

typedef struct IrFunction {
    IrSymbol *symbol;
    const Settings *settings;
    IrType pointer_type; // the integer type of addresses, and of sizes
    Arena arena;         // for all that the instructions and blocks point to
    VECTOR(Instruction) instructions;
    VECTOR(Block) blocks;
    VECTOR(Slot) slots;
    VECTOR(IrParameter) parameters;
    VECTOR(Position) positions;
    VECTOR(IrScope) scopes;
    VECTOR(IrVariable) variables;
    Notes *notes;  // see notes.h; NULL unless the function is optimised under -g
    IrLoop *loops; // in the arena
    uint32_t loop_count;
    BlockId first_block, last_block; // nothing jumps to the first
    BlockId first_framed; // set last of all: where the stack frame is first needed; 0 for the entry
    const struct DebugFunction *description;
    uint32_t location, end_location;
    Convention convention;
    bool is_variadic;
    bool calls_setjmp;   // or anything else that returns twice
    bool lands_anywhere; // its first call that lands stands for all the code up to the second
    bool has_stack_guard;
    bool refuses_stack_guard; // it is to have none, whatever is inlined into it
    bool is_inline_only;      // the body serves for inlining; the symbol is defined elsewhere
    bool declared_inline, always_inline;
    bool calls_always_inline; // or a function that may turn out to be
    bool awaits_callee;       // and the body of that one, or of one that it calls, is still to come
    bool has_forced_callees;  // at -O0: they have been inlined, or are being
    bool calls_alloca;        // which, unlike a variable length array, outlasts an inlined body
    bool is_flattened;        // attribute flatten: takes in every call that it can
    bool has_marks;           // see IR_MARK
    bool calls_profiler;      // -pg: the prologue tells gprof's runtime of each call
    bool has_replacements;    // see ir_replace
    IrProfile profile;
    const struct Summary *summary; // what the optimiser has learnt for its callers, or NULL
} IrFunction;

extern const uint16_t ir_opcode_properties[IR_OPCODE_COUNT];
extern const char *const ir_opcode_names[IR_OPCODE_COUNT];

static inline Optimization level_of(const IrFunction *function) {
    return function->settings->optimization;
}

// At -O0 and -Og, a debugger must find each statement in its place.
static inline bool is_for_debugging(const IrFunction *function) {
    return level_of(function) == OPTIMIZE_NONE || level_of(function) == OPTIMIZE_DEBUG;
}

static inline bool is_allowed(const IrFunction *function, Liberty liberty) {
    return settings_allow(function->settings, liberty);
}

// Pointers to instructions and blocks are good only until the next one is made.
static inline Instruction *ir_at(const IrFunction *function, Value value) {
    return &function->instructions.items[value];
}

static inline Block *ir_block(const IrFunction *function, BlockId block) {
    return &function->blocks.items[block];
}

static inline Value *ir_operands(const Instruction *instruction) {
    return instruction->operand_count > IR_INLINE_OPERANDS ? instruction->many
                                                           : (Value *)instruction->inline_operands;
}

// ---- Operands by name. opcodes.def says which an opcode has; ir_operands gives them all as an
// array.

// The only operand: of a unary operation, a conversion, a switch or the like.
static inline Value operand_of(const Instruction *instruction) {
    return instruction->inline_operands[0];
}

// Of arithmetic, a shift or a comparison.
static inline Value left_of(const Instruction *operation) {
    return operation->inline_operands[0];
}

static inline Value right_of(const Instruction *operation) {
    return operation->inline_operands[1];
}

static inline Value shifted_value_of(const Instruction *shift) {
    return shift->inline_operands[0];
}

static inline Value shift_count_of(const Instruction *shift) {
    return shift->inline_operands[1];
}

// Where an operation on memory reads or writes. For a copy, that is where it writes.
static inline Value address_of(const Instruction *access) {
    return access->inline_operands[0];
}

static inline Value source_address_of(const Instruction *copy) {
    return copy->inline_operands[1];
}

// Of a store or an exchange; also what IR_FETCH_ADD adds.
static inline Value stored_value_of(const Instruction *store) {
    return store->inline_operands[1];
}

static inline Value expected_value_of(const Instruction *compare_exchange) {
    return compare_exchange->inline_operands[1];
}

static inline Value desired_value_of(const Instruction *compare_exchange) {
    return compare_exchange->inline_operands[2];
}

// The integer that a branch or an IR_SELECT tests.
static inline Value condition_of(const Instruction *choice) {
    return choice->inline_operands[0];
}

// Of either kind of select.
static inline Value if_true_of(const Instruction *choice) {
    return choice->inline_operands[choice->operand_count - 2];
}

static inline Value if_false_of(const Instruction *choice) {
    return choice->inline_operands[choice->operand_count - 1];
}

// The instruction that an IR_RESULT belongs to.
static inline Value producer_of(const Instruction *result) {
    return result->inline_operands[0];
}

static inline Value callee_of(const Instruction *call) {
    return ir_operands(call)[0];
}

// The first argument is number 0.
static inline Value argument_of(const Instruction *call, uint32_t index) {
    return ir_operands(call)[1 + index];
}

static inline IrBlockArgument block_argument(const Instruction *call, uint32_t index) {
    return call->call->blocks ? call->call->blocks[index] : (IrBlockArgument){0};
}

// ---- Properties of opcodes

// Of the register with that index among those that the call's result comes back in.
static inline IrType result_type_of(const Instruction *call, uint32_t index) {
    return index ? call->call->later_results[index - 1] : call->type;
}

static inline bool ir_has(const Instruction *instruction, unsigned properties) {
    return ir_opcode_properties[instruction->opcode] & properties;
}

static inline bool ir_has_tag(const Instruction *instruction) {
    return instruction->opcode == IR_LOAD || instruction->opcode == IR_STORE;
}

static inline bool is_extension(Opcode opcode) {
    return opcode == IR_SIGN_EXTEND || opcode == IR_ZERO_EXTEND;
}

static inline bool is_shift_or_rotation(Opcode opcode) {
    return ir_opcode_properties[opcode] & OP_SHIFT;
}

// Which successor a switch takes for this value.
uint32_t switch_successor(const IrSwitch *table, int64_t value);

#define FOR_EACH_BLOCK(block, function)                                                            \
    for (BlockId block = (function)->first_block; block; block = ir_block(function, block)->next)

// The body may remove the instruction that it is given.
#define FOR_EACH_INSTRUCTION(value, function, block)                                               \
    for (Value value = ir_block(function, block)->first; value;                                    \
         value = ir_at(function, value)->next)

// Makes the function empty. It keeps its memory, so one IrFunction can serve a whole file.
void ir_function_reset(IrFunction *function, IrSymbol *symbol);
void ir_function_free(IrFunction *function);

// A new instruction, in no block, whose operands are all 0.
Value ir_new_instruction(IrFunction *function, Opcode opcode, IrType type, uint32_t operand_count);

// Puts an instruction in a block, before another one or, if that is 0, at the end.
void ir_insert(IrFunction *function, Value value, BlockId block, Value before);
void ir_unlink(IrFunction *function, Value value);

// A new block is not yet part of the code. It is placed after another, or first if that is 0.
BlockId ir_new_block(IrFunction *function);
void ir_place_block(IrFunction *function, BlockId id, BlockId after);
void ir_unplace_block(IrFunction *function, BlockId id);
void ir_set_successors(IrFunction *function, BlockId id, const BlockId *targets, uint32_t count);

// The details of a call that the compiler makes unasked.
IrCall *ir_new_call(IrFunction *function);

SlotId ir_new_slot(IrFunction *function, uint64_t size, uint32_t alignment);

// The values that belong to no block. ir_constant takes an integer, or the bits of an F32 or F64.
Value ir_constant(IrFunction *function, IrType type, uint64_t bits);
Value ir_wide_constant(IrFunction *function, IrType type, IrWide bits);
Value ir_symbol_address(IrFunction *function, IrSymbol *symbol);
Value ir_slot_address(IrFunction *function, SlotId slot);
Value ir_label_address(IrFunction *function, BlockId block);

// The block's name, for static data that holds its address.
IrSymbol *ir_block_label(IrFunction *function, BlockId id);

// Whether the value is an integer constant, and if so which.
static inline bool ir_is_constant(const IrFunction *function, Value value, int64_t *integer) {
    const Instruction *instruction = ir_at(function, value);
    if (instruction->opcode != IR_CONSTANT || !ir_is_integer(instruction->type))
        return false;
    *integer = instruction->integer;
    return true;
}
