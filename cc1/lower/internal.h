// What the files of lowering share: its state, the two ways in which it holds the result of an
// expression, and each file's functions.
//
// A function named lower_... takes a piece of the tree. The others work on what those give.
#pragma once

#include "cc1/ir/build.h"
#include "cc1/ir/sink.h"
#include "cc1/lower/classify.h"
#include "cc1/sema/ast.h"
#include "cc1/sema/report.h"
#include "lib/base/map.h"

// ---- Values and objects

// How a value of some type is held. Vectors of 16 bytes and _Float128 are scalars of type V128.
typedef enum Form {
    FORM_NONE,
    FORM_SCALAR,
    FORM_PAIR,   // an integer of 16 bytes, or a complex number
    FORM_MEMORY, // a struct, union, array or other vector: its address stands for it
} Form;

typedef struct Rvalue {
    Type *type;
    union {
        Value value, address, low, real;
    };
    union {
        Value high, imaginary;
    };
} Rvalue;

typedef struct Lvalue {
    Type *type;
    Value address;           // of a bit-field, that of the byte where it starts
    const Member *bit_field; // or NULL
} Lvalue;

enum { WIDE_SIZE = 16 };

#define ADDRESS_TYPE pointer_to(VOID_TYPE)
#define WIDE_TYPE (&basic_types[TYPE_UNSIGNED_INT128])

static inline bool is_wide(const Type *type) {
    return type->size == WIDE_SIZE && is_integer(type);
}

static inline Form form_of(const Type *type) {
    if (is_scalar(type))
        return is_complex(type) || is_wide(type) ? FORM_PAIR : FORM_SCALAR;
    if (is_vector(type) && type->size == SSE_SIZE)
        return FORM_SCALAR;
    return is_void(type) ? FORM_NONE : FORM_MEMORY;
}

// Of a type in FORM_SCALAR.
static inline IrType ir_type_for(const Type *type) {
    if (type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE)
        return IR_F32 + (type->kind - TYPE_FLOAT);
    return type->size == SSE_SIZE ? IR_V128 : ir_integer_of_size(type->size);
}

static inline Rvalue scalar(Type *type, Value value) {
    return (Rvalue){.type = type, .value = value};
}

static inline Rvalue pair(Type *type, Value low, Value high) {
    return (Rvalue){.type = type, .low = low, .high = high};
}

static inline Rvalue no_value(void) {
    return (Rvalue){.type = VOID_TYPE};
}

static inline Lvalue object_at(Type *type, Value address) {
    return (Lvalue){.type = type, .address = address};
}

// ---- The state

// An operand of && or || that waits for the one before it to be lowered.
typedef struct PendingTest {
    const Expr *condition;
    BlockId entry, if_true, if_false;
    Likelihood likelihood;
} PendingTest;

// What is known about the function being lowered.
typedef struct FunctionState {
    Type *result_type;
    Location body_start;
    const Scope *outermost; // the scope of its body, which the parameters share
    BlockId late_return;    // where a return goes once its cleanups are done
    SlotId late_result;     // and where it leaves a result that is not returned in memory
    SlotId result_pointer;  // holds the hidden argument of a function that returns in memory
    BlockId dispatch;       // the block that every computed goto goes through, and
    SlotId dispatch_target; // where they leave the address
    uint32_t scope;         // among the IrScopes
    uint32_t clock;         // for the lifetimes of slots
    uint32_t alloca_count;
    StackProtection protected_from; // the weakest level that would guard this function
} FunctionState;

typedef struct Lowering {
    const IrSink *sink;
    IrBuilder ir;
    IrFunction function;
    FunctionState state;
    Map sections; // what each of the user's holds

    // Stacks, on which each user leaves what it found.
    VECTOR(SlotId) live_slots;
    VECTOR(const Expr *) operators; // of a left-deep expression
    VECTOR(PendingTest) tests;
    VECTOR(Rvalue) arguments;

    VECTOR(IrPiece) pieces; // of the static object being lowered
    Map strings;            // from a literal's bytes to its IrSymbol
    Arena string_bytes;
    uint32_t static_count; // numbers the statics that have no linkage
} Lowering;

static inline Value integer_constant(Lowering *lower, IrType type, uint64_t bits) {
    return ir_constant(&lower->function, type, bits);
}

static inline BlockId new_block(Lowering *lower) {
    return ir_new_block(&lower->function);
}

// ---- access.c: reading and writing objects

Rvalue load_rvalue(Lowering *lower, Lvalue source);

// `value` has the target's type. The result is what the target then holds.
Rvalue store_rvalue(Lowering *lower, Lvalue target, Rvalue value);

// The address of the value, which is put in a temporary unless it is in memory already.
Value rvalue_address(Lowering *lower, Rvalue value);

// The value in a temporary of its own, where nothing can change it.
Lvalue copy_to_temporary(Lowering *lower, Rvalue value);

Rvalue constant_rvalue(Lowering *lower, Type *type, Bits bits);
Rvalue zero_rvalue(Lowering *lower, Type *type);
Value size_in_bytes(Lowering *lower, const Type *type);

// Exactly `size` bytes, from 1 to 8, as an I32 or, for more than 4, an I64.
Value load_bytes(Lowering *lower, Value address, unsigned size, unsigned flags);
void store_bytes(Lowering *lower, Value address, Value value, unsigned size, unsigned flags);

static inline unsigned access_flags(const Type *type) {
    return type->qualifiers & QUALIFIER_VOLATILE ? IR_VOLATILE : 0;
}

// ---- arithmetic.c, and the files that it turns to for some types

// The operands are as the tree's binary operators take them. `operation` is from EXPR_ADD to
// EXPR_SHIFT_RIGHT; a comparison gives an I32.
Rvalue apply_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Rvalue apply_unary(Lowering *lower, ExprKind operation, Rvalue operand); // - and ~
Value apply_comparison(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right);

// An I32 that is 1 if the scalar is not zero, and otherwise 0.
Value truth_of(Lowering *lower, Rvalue value);

// The low `width` bits of an integer, extended again.
Rvalue keep_low_bits(Lowering *lower, Rvalue integer, unsigned width, bool is_unsigned);

// Brings the result of an operation back into the range of a _BitInt.
static inline Rvalue wrap_to_type(Lowering *lower, Rvalue value) {
    if (LIKELY(value.type->kind != TYPE_BIT_INT))
        return value;
    return keep_low_bits(lower, value, value.type->width, value.type->is_unsigned);
}

// A quiet comparison raises no exception for a NaN.
Value compare_floating(Lowering *lower, Condition condition, Rvalue left, Rvalue right,
                       bool is_quiet);

// The letters by which the runtime library names a floating type: "sf", "df", "xf" or "tf".
const char *floating_mode(const Type *type);

// wide.c
Rvalue wide_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Value wide_compare(Lowering *lower, Condition condition, Rvalue left, Rvalue right);
Rvalue wide_select(Lowering *lower, Value condition, Rvalue if_true, Rvalue if_false);

// complex.c
Rvalue complex_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Rvalue complex_unary(Lowering *lower, ExprKind operation, Rvalue operand);
Value complex_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right);
Rvalue complex_convert(Lowering *lower, Rvalue value, Type *type); // from, to, or both

// vector.c. `type` is the result's; vector_binary does comparisons too.
Rvalue vector_binary(Lowering *lower, ExprKind operation, Type *type, Rvalue left, Rvalue right);
Rvalue vector_unary(Lowering *lower, ExprKind operation, Rvalue operand);
Rvalue vector_convert(Lowering *lower, Rvalue value, Type *type);
Rvalue vector_splat(Lowering *lower, Rvalue element, Type *type);
Rvalue lower_shuffle(Lowering *lower, const Expr *call);

// Both operands are of type V128.
Value sse_binary(Lowering *lower, Opcode opcode, IrType lane, Value left, Value right);

// ---- assembly.c

void lower_asm(Lowering *lower, const Stmt *statement);

// ---- atomic.c

Rvalue load_atomically(Lowering *lower, Lvalue source, MemoryOrder order);
void store_atomically(Lowering *lower, Lvalue target, Rvalue value, MemoryOrder order);
Rvalue modify_atomically(Lowering *lower, const Expr *modification, Lvalue target, Rvalue right);
Rvalue lower_atomic_builtin(Lowering *lower, const Expr *call);

// ---- bit_field.c

Rvalue load_bit_field(Lowering *lower, Lvalue source);
Rvalue store_bit_field(Lowering *lower, Lvalue target, Rvalue value);

// ---- builtin.c, and builtin_floating.c, builtin_integer.c and builtin_machine.c

Rvalue lower_builtin(Lowering *lower, const Expr *call);

// Does the work of a few functions of the C library without a call. False for any other.
bool lower_library_call(Lowering *lower, const Expr *call, BuiltinId builtin, Rvalue *result);

Rvalue lower_classification(Lowering *lower, const Expr *call);
Rvalue lower_quiet_comparison(Lowering *lower, const Expr *call);
Rvalue floating_absolute(Lowering *lower, Rvalue value);
Rvalue floating_copy_sign(Lowering *lower, Rvalue magnitude, Rvalue sign);

Rvalue lower_bit_builtin(Lowering *lower, const Expr *call, BuiltinId builtin);
Rvalue lower_overflow_builtin(Lowering *lower, const Expr *call);

Rvalue lower_machine_builtin(Lowering *lower, const Expr *call);

// ---- call.c

// A result in memory is made at `destination`, if that is not 0; the callee must not know it by
// any other way.
Rvalue lower_call(Lowering *lower, const Expr *call, Value destination);

// Calls a function of the C library or of the runtime library.
Rvalue call_runtime(Lowering *lower, const char *name, Type *result, const Rvalue *arguments,
                    uint32_t count);
#define CALL_RUNTIME(lower, name, result, ...)                                                     \
    call_runtime(lower, name, result, (const Rvalue[]){__VA_ARGS__},                               \
                 sizeof((const Rvalue[]){__VA_ARGS__}) / sizeof(Rvalue))

// Between a value and the registers that carry it. A value that has to be put together in memory
// goes to `destination`, or to a temporary if that is 0.
void split_into_registers(Lowering *lower, Rvalue value, const Passing *passing, Value parts[2]);
Rvalue join_registers(Lowering *lower, Type *type, const Passing *passing, const Value parts[2],
                      Value destination);

// A scalar as a register or a stack slot carries it: narrow integers take 32 bits.
static inline IrType passed_type_for(const Type *type) {
    return MAX(ir_type_for(type), IR_I32);
}

// ---- condition.c

void lower_condition(Lowering *lower, const Expr *condition, BlockId if_true, BlockId if_false);
Rvalue lower_logical(Lowering *lower, const Expr *expr, bool wants_value); // && and ||
Rvalue lower_conditional(Lowering *lower, const Expr *expr, bool wants_value);

// ---- convert.c

Rvalue convert_rvalue(Lowering *lower, Rvalue value, Type *type);
Rvalue reinterpret_rvalue(Lowering *lower, Rvalue value, Type *type); // of the same size

// ---- data.c

void lower_static_object(Lowering *lower, Symbol *symbol, const Initializer *initializer);
IrSymbol *lower_string(Lowering *lower, StringLiteral *string);

// A nameless constant with the contents that the initialiser gives.
IrSymbol *lower_constant_object(Lowering *lower, const Initializer *initializer,
                                uint32_t alignment);

// ---- expression.c

Rvalue lower_rvalue(Lowering *lower, const Expr *expr);
Lvalue lower_lvalue(Lowering *lower, const Expr *expr); // an rvalue is put in a temporary
void lower_effects(Lowering *lower, const Expr *expr);

// Stores the value in an object that the expression cannot know.
void lower_into(Lowering *lower, const Expr *expr, Lvalue target);

// What an EXPR_MODIFY makes of the old value.
Rvalue modified_value(Lowering *lower, const Expr *modification, Rvalue old, Rvalue right);

// ---- frame.c: variables, temporaries and scopes

// What leave_scope must go back to.
typedef struct ScopeMark {
    size_t live_slots;
    uint32_t scope;
} ScopeMark;

ScopeMark enter_scope(Lowering *lower, const Scope *scope);
void leave_scope(Lowering *lower, const Scope *scope, ScopeMark mark);
void jump_out(Lowering *lower, Unwinding unwinding, BlockId target);

// Gives a variable its place: the slot named, or a new one if that is 0.
SlotId declare_local(Lowering *lower, Symbol *variable, SlotId slot);
Lvalue local_object(Lowering *lower, Symbol *variable);
void allocate_variable_storage(Lowering *lower, Symbol *variable);
Value allocate_on_stack(Lowering *lower, Value size, uint32_t alignment);

// A temporary lives until end_lifetimes is given an earlier count of the live slots, as happens at
// the end of each statement.
Lvalue new_temporary(Lowering *lower, Type *type);
void end_lifetimes(Lowering *lower, size_t live_slots);

// The instructions that follow come from this place in the source.
void locate(Lowering *lower, Location location);

// ---- function.c

void lower_function(Lowering *lower, Function *function);
void lower_return(Lowering *lower, const Stmt *statement);

// ---- initializer.c

void lower_initializer(Lowering *lower, Symbol *variable, const Initializer *initializer);

// ---- statement.c and switch.c

void lower_statement(Lowering *lower, const Stmt *statement);
Rvalue lower_statement_expression(Lowering *lower, const Expr *expr);
void lower_switch(Lowering *lower, const Loop *loop);
BlockId label_block(Lowering *lower, Label *label);

// ---- symbols.c

IrSymbol *lower_symbol(Lowering *lower, Symbol *symbol);

// Remembers the first use of a symbol that has been lowered. `user` is a function, or NULL.
static inline void mark_use(const Symbol *symbol, Location location, const IrSymbol *user) {
    IrSymbol *used = symbol->lowered;
    if (!used->first_use) {
        used->first_use = location;
        used->first_user = user;
    }
}

IrSymbol *lower_defined_symbol(Lowering *lower, Symbol *symbol);
// A section has one set of permissions, so all that the user puts in it must be of one kind.
void claim_section(Lowering *lower, const Symbol *symbol, const char *contents);
IrEffects function_effects(const Symbol *function);

// What a call by name goes to: for an always_inline function that is defined elsewhere, a local
// copy of its body.
IrSymbol *lower_callee(Lowering *lower, Symbol *function);

// Brings every symbol up to date, and deals with aliases and constructors.
void finish_symbols(Lowering *lower, Symbol *symbols);

// ---- variadic.c

Rvalue lower_va_arg(Lowering *lower, const Expr *expr);
