// A library is written for many callers, but one program may use it in only one way:
//
//     static void sort(Item *items, Order *order) { ... order(a, b) ... }
//     sort(these, by_name);  ...  sort(those, by_name);
//
// If the function is local and its address goes nowhere, all its calls are known. Then `order` is
// `by_name`, and the call through it becomes a direct one, which can be inlined.
//
// An argument may itself be a parameter of the caller. So each parameter starts as *unseen*,
// becomes a constant when a call gives it one, and becomes *varying* when a call gives it anything
// else. A function's calls are looked at again when one of its parameters changes, which is at most
// twice for each.
//
// Needs: the queries answered, since __builtin_object_size may look for an argument that is unused.
// Preserves: the functions' signatures. A call still has such an argument, but it is undefined.
#include "cc1/opt/calls/propagate_arguments.h"

#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/mentions.h"
#include "cc1/opt/calls/expansion.h"

enum { MOST_PARAMETERS = 16 }; // later ones are left alone

typedef enum Certainty { UNSEEN, CONSTANT, VARYING } Certainty;

typedef struct Known {
    Certainty certainty;
    const Instruction *constant;
} Known;

typedef struct Node {
    VECTOR(Value) calls; // that it makes, to functions that have a body
    uint32_t call_count; // that are made to it
    Known *parameters;   // NULL unless all its calls are known
    bool is_pending;
    bool reads_registers; // it has an asm without operands, which may look for its parameters
} Node;

static void list_calls(const IrFunction *function, Node *nodes) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *call = ir_at(function, value);
            if (call->opcode == IR_ASM && call->assembly->is_basic)
                nodes[function->symbol->index].reads_registers = true;
            const IrSymbol *callee = call->opcode == IR_CALL ? direct_callee(function, call) : NULL;
            if (callee && body_of(callee) && passes_parameters(function, call, callee->function)) {
                VECTOR_PUSH(nodes[function->symbol->index].calls, value);
                nodes[callee->index].call_count++;
            }
        }
    }
}

static Known known_argument(const IrFunction *caller, const Node *node, Value argument) {
    const Instruction *instruction = ir_at(caller, argument);
    if (instruction->opcode == IR_PARAMETER && node->parameters &&
        instruction->index < MOST_PARAMETERS)
        return node->parameters[instruction->index];
    bool is_constant = instruction->opcode == IR_CONSTANT
                           ? !ir_is_wide(instruction->type) && !ir_is_vector(instruction->type)
                           : instruction->opcode == IR_SYMBOL &&
                                 !instruction->symbol->is_thread_local &&
                                 !(instruction->symbol->function && !body_of(instruction->symbol));
    return (Known){is_constant ? CONSTANT : VARYING, instruction};
}

static bool are_same(const Instruction *one, const Instruction *other) {
    return one->opcode == other->opcode &&
           (one->opcode == IR_SYMBOL ? one->symbol == other->symbol
                                     : one->integer == other->integer);
}

// Tells whether the parameter has changed.
static bool meet(Known *parameter, Known argument) {
    if (argument.certainty == UNSEEN || parameter->certainty == VARYING)
        return false;
    if (parameter->certainty == UNSEEN)
        *parameter = argument;
    else if (argument.certainty == VARYING || !are_same(parameter->constant, argument.constant))
        parameter->certainty = VARYING;
    else
        return false;
    return true;
}

static void follow_calls(const IrFunction *caller, Node *nodes, IrSymbols *pending) {
    Node *node = &nodes[caller->symbol->index];
    node->is_pending = false;
    for (size_t i = 0; i < node->calls.count; i++) {
        const Instruction *call = ir_at(caller, node->calls.items[i]);
        IrSymbol *callee = direct_callee(caller, call);
        Node *target = &nodes[callee->index];
        size_t count = target->parameters ? callee->function->parameters.count : 0;
        bool has_changed = false;
        for (size_t k = 0; k < MIN(count, MOST_PARAMETERS); k++)
            has_changed |=
                meet(&target->parameters[k], known_argument(caller, node, argument_of(call, k)));
        if (has_changed && !target->is_pending) {
            target->is_pending = true;
            VECTOR_PUSH(*pending, callee);
        }
    }
}

static void replace_parameters(IrFunction *function, const Known *parameters) {
    FOR_EACH_INSTRUCTION (value, function, function->first_block) {
        const Instruction *parameter = ir_at(function, value);
        if (parameter->opcode != IR_PARAMETER)
            break;
        if (parameter->index >= MOST_PARAMETERS ||
            parameters[parameter->index].certainty != CONSTANT)
            continue;
        const Instruction *constant = parameters[parameter->index].constant;
        ir_replace(function, value,
                   constant->opcode == IR_SYMBOL
                       ? ir_symbol_address(function, constant->symbol)
                       : ir_constant(function, constant->type, constant->integer));
    }
    ir_settle(function);
}

static void drop_arguments(IrFunction *caller, const Node *nodes) {
    const Node *node = &nodes[caller->symbol->index];
    for (size_t i = 0; i < node->calls.count && !is_for_debugging(caller); i++) {
        Value value = node->calls.items[i];
        const Instruction *call = ir_at(caller, value);
        const Known *parameters = nodes[direct_callee(caller, call)->index].parameters;
        for (size_t k = 0; parameters && k < MOST_PARAMETERS; k++) {
            if (parameters[k].certainty != CONSTANT)
                continue;
            Value nothing = ir_undefined(caller, parameters[k].constant->type);
            ir_operands(ir_at(caller, value))[1 + k] = nothing;
        }
    }
}

// The argument for a block is only the address that it is copied from.
static void begin_parameters(const IrFunction *function, Node *node, Arena *arena) {
    if (function->symbol->mentions != node->call_count || node->reads_registers ||
        function->symbol->is_opaque || is_for_debugging(function))
        return;
    node->parameters = ARENA_ARRAY(arena, Known, MOST_PARAMETERS);
    for (size_t i = 0; i < MIN(function->parameters.count, MOST_PARAMETERS); i++)
        if (function->parameters.items[i].slot)
            node->parameters[i].certainty = VARYING;
}

void propagate_arguments(void) {
    Arena arena = {0};
    size_t count = ir_symbols.count;
    Node *nodes = ARENA_ARRAY(&arena, Node, count);
    IrSymbols pending = {0};
    count_mentions(NULL);
    for (size_t i = 0; i < count; i++) {
        if (ir_symbols.items[i]->mentions && body_of(ir_symbols.items[i])) {
            list_calls(ir_symbols.items[i]->function, nodes);
            nodes[i].is_pending = true;
            VECTOR_PUSH(pending, ir_symbols.items[i]);
        }
    }
    for (size_t i = 0; i < pending.count; i++)
        begin_parameters(pending.items[i]->function, &nodes[pending.items[i]->index], &arena);
    while (pending.count)
        follow_calls(VECTOR_POP(pending)->function, nodes, &pending);
    // The constants are copied first, since a function's instructions move as it gains more.
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; nodes[i].parameters && k < MOST_PARAMETERS; k++)
            if (nodes[i].parameters[k].certainty == CONSTANT)
                nodes[i].parameters[k].constant =
                    arena_copy(&arena, nodes[i].parameters[k].constant, sizeof(Instruction));
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].calls.count)
            drop_arguments(ir_symbols.items[i]->function, nodes);
        if (nodes[i].parameters)
            replace_parameters(ir_symbols.items[i]->function, nodes[i].parameters);
        VECTOR_FREE(nodes[i].calls);
    }
    VECTOR_FREE(pending);
    arena_release(&arena);
}
