// Following values through a function, to find mistakes that no single expression shows: memory
// that is read before it is set or after it is freed, and indices and strings that do not fit.
//
// The tree is walked once, in the order of the text, with a State: what is known at this point on
// every path that leads here. At an `if` the state is copied, each copy learns what the condition
// says, and where the arms meet only what both agree on is kept. So a report means "if this line
// runs, it is wrong", and no path is ever followed that could be impossible.
//
// Some things hold on one path only, and are still worth knowing. They are called guesses:
//
//     int points;
//     if (mark > 50) points = 1;     // a guess from here on: `points` has no value
//     if (passed) use(points);       // quiet: `passed` may well mean mark > 50
//     use(points);                   // reported: every path gets here, the bad one too
//
// A clock ticks at each test. A guess bears the time `since` which it has held, and a state bears
// its `doubt`: the time of the latest test that decides whether this point is reached. A guess
// counts only if no such test is newer than it. That a loop's counter reaches its bound, and that
// a variable is still unset in a loop's first round, are guesses too.
//
// man/internals/tracing.md is the guide.
#pragma once

#include "cc1/sema/warnings/forms.h"

#include <stddef.h>

typedef struct Value Value;

// `symbol` * `scale` + `constant`. The symbol is some number that is not known, such as a
// parameter, or NULL. This is how p[n] is seen to be outside malloc(n * sizeof *p).
typedef struct Term {
    const Value *symbol;
    int64_t scale, constant;
} Term;

// The values that something takes in the first and the last round of a loop.
typedef struct Sweep {
    Term first, last;
    uint32_t since;
    bool is_unconditional; // the loop is reached whenever the function is called
    bool is_dependent;     // its bound changes with an outer loop
    const Expr *condition;
} Sweep;

typedef enum ObjectKind {
    OBJECT_UNKNOWN, // whatever some pointer points to, perhaps into the middle of something
    OBJECT_LOCAL,
    OBJECT_STATIC,
    OBJECT_LITERAL,
    OBJECT_ALLOCATED,
} ObjectKind;

// A piece of memory.
typedef struct Object {
    uint8_t kind; // an ObjectKind
    bool has_size;
    bool is_aliased;     // a variable has held its address
    bool is_exposed;     // its address has gone where it is not followed
    bool is_released;    // on some path
    bool has_ended;      // its block is over
    bool was_reported;   // one message is enough
    uint32_t touched_at; // the time of the latest loop that may change it
    Term size;
    Symbol *symbol;       // of a variable
    const Expr *origin;   // the literal, or the call that allocated it
    const Expr *request;  // what that call was given as the size, or NULL
    const char *releaser; // the function that gives it back; NULL for alloca
    Location end;         // if `has_ended`
} Object;

typedef enum ValueKind { VALUE_NUMBER, VALUE_POINTER, VALUE_UNSET } ValueKind;

// What is known of a scalar. It never changes once it is made. NULL stands for nothing known.
struct Value {
    uint8_t kind; // a ValueKind
    bool is_null, is_not_zero;
    bool is_from_first_round; // of an unset value that is a guess
    uint32_t since;           // 0 unless it is a guess
    uint32_t null_since;      // if not 0, a guess that the pointer is null
    // Of a number, or of a pointer's offset in `object`. The limits of int64_t mean "no limit".
    int64_t low, high;
    Term exact; // if it has a symbol
    const Sweep *sweep;
    Object *object;     // may be NULL in a null pointer
    const Expr *origin; // what made it null, the test that left it unset, or a call of strlen
};

typedef enum FactKind {
    FACT_HOLDS,        // the bytes are `value`, with the type of `origin`
    FACT_UNSET,        // they have never been written
    FACT_STRING,       // they are a string, and the last is its terminator
    FACT_UNTERMINATED, // none of them is zero
    FACT_RELEASED,     // the object has been freed; by realloc, if `value` is the new block
} FactKind;

// Something known about the bytes of an object from `start` up to `end`. It never changes.
typedef struct Fact {
    uint8_t kind;   // a FactKind
    uint32_t since; // 0 unless it is a guess
    Object *object;
    int64_t start, end;
    const Value *value;
    const Expr *origin;
} Fact;

// To forget is always safe, so these limits bound the work at each branch.
enum { MOST_VARIABLES = 96, MOST_FACTS = 16, DEEPEST_TRACE = 150 };

typedef struct State {
    bool is_reachable;
    bool is_unlikely; // this arm may be impossible, or may have called what never returns
    bool has_printed; // in this arm
    bool has_recursed, is_after_longjmp;
    uint32_t doubt;
    const Expr *test; // the latest that led here
    uint32_t variable_count, fact_count;
    const Fact *facts[MOST_FACTS];
    const Value *values[MOST_VARIABLES];
} State;

// A scalar local whose address is never taken. All other variables are Objects.
typedef struct Variable {
    Symbol *symbol;
    bool was_reported;
    uint32_t touched_at, write_count; // by the latest loop
    bool is_assigned;                 // there, with a plain =
    Location changed_at;
    bool is_older_than_setjmp, is_set_after_longjmp;
    const Expr *change_after_setjmp, *read_after_longjmp;
} Variable;

typedef struct Trace {
    const Function *function;
    Arena arena;
    State now;
    Variable variables[MOST_VARIABLES];
    VECTOR(Object *) objects; // variables and allocated blocks
    uint32_t clock;
    uint32_t exit_count; // of jumps so far whose ends the walk has not reached
    uint32_t depth, loop_depth;
    bool has_given_up, has_returned;
    Location loop_start;  // of the loop that is being scanned
    Location latest_call; // of a function that is not known
    const Expr *setjmp_call, *recursive_call;
    const Expr *being_freed; // the argument of the latest call that may free it
    const Expr *latest_load;
    const Value *latest_address; // and where it read
    const Expr *ignored_value;   // of the latest expression statement
    struct Landing *landings;
    struct Selection *selection;
} Trace;

extern Trace trace;

static inline bool is_sure(uint32_t since) {
    return !since || since >= trace.now.doubt;
}

static inline bool is_limit(int64_t number) {
    return number == INT64_MIN || number == INT64_MAX;
}

static inline bool is_exact(const Value *value) {
    return value && value->low == value->high && !is_limit(value->low);
}

static inline Object *object_of(const Value *value) {
    return value && !value->is_null ? value->object : NULL;
}

static inline bool is_constant_sweep(const Sweep *sweep) {
    return sweep && !sweep->first.symbol && !sweep->last.symbol;
}

// A pointer goes where it is not followed, so from now on anything may change its object.
static inline void expose(const Value *value) {
    if (value && value->object)
        value->object->is_exposed = true;
}

static inline Variable *variable_of_symbol(const Symbol *symbol) {
    uint32_t index = symbol->trace_index;
    return index < trace.now.variable_count && trace.variables[index].symbol == symbol
               ? &trace.variables[index]
               : NULL;
}

static inline Variable *variable_of(const Expr *expr) {
    return expr->kind == EXPR_SYMBOL ? variable_of_symbol(expr->symbol) : NULL;
}

static inline const Value **value_of(const Variable *variable) {
    return &trace.now.values[variable->symbol->trace_index];
}

// Whether gcc is sure to give the same warning. If it is not, a plain -Werror spares ours.
typedef enum Standing { BEYOND_GCC, AS_GCC } Standing;

// values.c

Value *copy_value(const Value *value);
Value *new_range(int64_t low, int64_t high);
Value *new_unknown(const Type *type); // a new symbol or a pointer to a new object; or NULL
Value *new_pointer(Object *object);
Object *new_object(ObjectKind kind);
int64_t add_saturating(int64_t a, int64_t b);
bool find_term(const Value *value, Term *term);
const Value *converted(const Value *value, const Type *from, const Type *to);
const Value *calculated(ExprKind kind, const Value *left, const Value *right, const Type *type);
const Value *moved(const Value *pointer, const Value *bytes);
const Value *either(const Value *a, const Value *b);

// state.c

void copy_state(State *to, const State *from);
void resume(const State *state);
void join(State *into, const State *from, bool makes_guesses);
void leave_path(void);
void add_fact(Fact fact);
void remove_fact(uint32_t index);
const Fact *find_fact(FactKind kind, const Object *object, int64_t start, int64_t end);
bool is_null_in(const State *state, const Object *object);
void forget_bytes(const Object *object, int64_t start, int64_t end);
void forget_exposed(void);
void forget_guesses(uint32_t since);
void forget_everything(void);

// Around anything that branches. If no path has left it, its tests cast no doubt on what follows.
typedef struct Fork {
    uint32_t doubt, exit_count;
    bool is_unlikely;
    const Expr *test;
} Fork;

Fork begin_fork(void);
void end_fork(Fork fork);

// expressions.c

const Value *evaluate(const Expr *expr);
const Value *find_address(const Expr *lvalue, bool is_accessed); // its address
void assign(const Expr *target, const Value *value);
void set_variable(Variable *variable, const Value *value);
void initialize(Symbol *symbol, const Initializer *initializer);
Object *object_of_variable(Symbol *symbol);
bool go_deeper(void); // if true, the caller must lower `trace.depth` again

// conditions.c

// Goes on where the condition's truth is `truth`. `otherwise` gets the other path.
void split(const Expr *condition, bool truth, State *otherwise);
const Expr *without_widening(const Expr *expr);

// statements.c and loops.c

// Where break or continue goes, and what is known on the paths that have gone there.
typedef struct Landing {
    const Label *label;
    uint32_t jump_count;
    bool makes_guesses;
    struct Landing *outer;
    State state;
} Landing;

void open_landing(Landing *landing, const Label *label, bool makes_guesses);
void close_landing(Landing *landing);
void follow(const Stmt *stmt);
const Value *follow_block(const Stmt *block, const Expr *result);
void follow_loop(const Stmt *stmt);

// memory.c. `expr` is what the messages point to.

const Value *load(const Value *address, const Expr *lvalue);
void store(const Value *address, const Expr *lvalue, const Value *value);
void remember(const Value *address, const Expr *expr, const Value *value);
void overwrite(const Value *address, int64_t size);
bool check_pointer(const Value *pointer, const Expr *expr); // is it null, freed or dangling?
bool check_lifetime(const Value *pointer, const Expr *expr);
Standing standing_of_use(const Fact *release, const Expr *pointer);
void check_writable(const Value *pointer, const Expr *expr);
void check_set(const Value *address, int64_t size, const Expr *expr);
void report_unset_variable(Variable *variable, const Expr *expr);

// bounds.c

bool check_subscript(const Expr *array, const Value *offset, const Expr *element, bool is_accessed);
void check_extent(const Value *address, const Expr *lvalue);
bool has_true_length(const Expr *array);
void check_shift_range(const Expr *shift, const Value *count);
void check_divisor(const Expr *division, const Value *divisor);

// calls.c, heap.c, strings.c and formats.c

enum { MOST_ARGUMENTS = 12 };

typedef struct Call {
    const Expr *expr;
    const char *name;
    const struct LibraryFunction *library;
    uint32_t count;
    const Value *values[MOST_ARGUMENTS];
} Call;

// `roles` has a letter for each parameter: w, a buffer that is written; r, one that is read; s, a
// string that is read; p, a stream; n, a number of bytes, or a factor of it; f, a format; and - for
// the rest.
typedef struct LibraryFunction {
    const char *name, *roles;
    const Value *(*follow)(const Call *call);
    const char *releaser;
} LibraryFunction;

const Value *follow_call(const Expr *expr);
const LibraryFunction *library_function(Symbol *function);
bool may_not_return(const Expr *call);
int argument_in_role(const Call *call, char role); // the first, or -1
const Value *byte_count(const Call *call);

const Value *follow_allocation(const Call *call);
const Value *follow_reallocation(const Call *call);
const Value *follow_release(const Call *call);
const Value *follow_declared_allocation(const Call *call, const Symbol *function); // may be NULL
void check_declared_release(const Call *call, Symbol *function);
const Value *allocate_object(const Expr *call, const char *releaser, const Value *size);
void release(const Value *pointer, const Expr *argument, const Expr *call, const char *releaser);
void check_allocated_type(const Expr *conversion, const Value *pointer);
void check_room_for_terminator(const Call *call, bool appends);
void check_leaks(void);

const Value *follow_bytes(const Call *call);
const Value *follow_memcpy(const Call *call);
const Value *follow_strlen(const Call *call);
const Value *follow_strcpy(const Call *call);
const Value *follow_strcat(const Call *call);
const Value *follow_strncpy(const Call *call);
const Value *follow_strncat(const Call *call);
void check_string(const Call *call, uint32_t argument);
int64_t string_length(const Value *pointer);                        // -1 if it is not known
int64_t room_at(const Call *call, uint32_t argument, bool is_text); // the same
void note_room(const Call *call, uint32_t argument, int64_t needed);
void write_string(const Value *pointer, int64_t length);
bool is_length_of(const Expr *expr, const Expr *string); // strlen of it; of anything if it is NULL
bool is_same_place(const Value *a, const Value *b);

const Value *follow_printf(const Call *call);
const Value *follow_scanf(const Call *call);

// summary.c: what a function does for its callers.

void begin_summary(void);
void note_return(const Value *value, const Expr *expr);
void note_exit(void);
void note_access(const Value *address, int64_t size, const Expr *lvalue);
void end_summary(void);
bool is_known_not_to_return(const Symbol *function);
bool is_known_to_free(const Symbol *function, uint32_t parameter);
void check_against_summary(const Symbol *function, const Call *call);
const Value *apply_summary(const Symbol *function, const Call *call);

// complain.c

COLD PRINTF_LIKE(4) bool complain(Warning warning, Standing standing, const Expr *expr,
                                  const char *format, ...);
Standing standing_if(bool is_evident);
const char *quoted(const Expr *expr); // its text
const char *name_of_object(const Object *object);
const char *term_text(Term term, int64_t unit_size);
const char *counted(int64_t count, const char *noun);
void note_object(const Object *object);
