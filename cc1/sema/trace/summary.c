// The ways out of a function. Each is checked, and together they make a summary for the calls that
// come later in the file: that it never returns, frees an argument, or returns a constant or a new
// block.
#include "cc1/sema/trace/trace.h"

enum { SUMMARIZED_PARAMETERS = 8, MOST_GAPS = 4 };

typedef struct Gap {
    int64_t start, end;
} Gap;

typedef struct Summary {
    bool never_returns, returns_block, returns_number;
    uint8_t freed_parameters; // a bit for each
    uint8_t gap_count;
    int64_t number;
    int64_t block_size;  // or -1
    Gap gaps[MOST_GAPS]; // the bytes of the block that are not set
} Summary;

static struct {
    Summary summary;
    const Object *pointees[SUMMARIZED_PARAMETERS];
    unsigned pointer_count; // of returns of anything but a null pointer
    bool ends_without_recursing, ends_after_recursing;
} current;

void begin_summary(void) {
    memset(&current, 0, sizeof current);
    trace.has_returned = false;
    const Function *function = trace.function;
    for (uint32_t i = 0; i < MIN(function->parameter_count, SUMMARIZED_PARAMETERS); i++) {
        Symbol *parameter = function->parameters[i];
        Variable *variable = variable_of_symbol(parameter);
        if (!variable || !is_pointer(parameter->type))
            continue;
        *value_of(variable) = new_unknown(parameter->type);
        current.pointees[i] = (*value_of(variable))->object;
        current.summary.freed_parameters |= 1 << i;
    }
    // A program is given at least its own name.
    Variable *count =
        function->parameter_count ? variable_of_symbol(function->parameters[0]) : NULL;
    if (count && count->symbol->type->kind == TYPE_INT &&
        string_equal(name_text(function->symbol->name), "main")) {
        Value *value = new_range(1, INT16_MAX * (int64_t)INT16_MAX);
        set_variable(count, value);
    }
}

void note_exit(void) {
    current.ends_after_recursing |= trace.now.has_recursed;
    current.ends_without_recursing |= !trace.now.has_recursed;
}

// A plain `return array;` has been reported already.
static void check_returned_pointer(const Value *value, const Expr *expr) {
    const Object *object = object_of(value);
    if (!object || !variable_of(without_widening(expr)))
        return;
    if (object->kind != OBJECT_LOCAL && (object->kind != OBJECT_ALLOCATED || object->releaser))
        check_lifetime(value, expr);
    else if (complain(WARNING_RETURN_LOCAL_ADDR, BEYOND_GCC, expr,
                      "this returns a pointer to %s, whose storage ends when the function returns",
                      name_of_object(object)))
        note_object(object);
}

static void check_addresses_left_behind(void) {
    for (uint32_t i = 0; i < trace.now.fact_count; i++) {
        const Fact *fact = trace.now.facts[i];
        Object *local = fact->kind == FACT_HOLDS ? object_of(fact->value) : NULL;
        if (!local || local->kind != OBJECT_LOCAL || local->was_reported ||
            fact->object->kind == OBJECT_LOCAL ||
            !complain(WARNING_DANGLING_POINTER, BEYOND_GCC, fact->origin,
                      "%s is left pointing to %s, whose storage ends when the function returns",
                      quoted(fact->origin), name_of_object(local)))
            continue;
        local->was_reported = true;
        note_object(local);
    }
}

static void note_block(const Value *value) {
    Summary *summary = &current.summary;
    const Object *object = object_of(value);
    summary->returns_block = !current.pointer_count++ && object && object->releaser &&
                             string_equal(object->releaser, "free") && !object->is_exposed &&
                             is_exact(value) && !value->low;
    if (!summary->returns_block)
        return;
    summary->block_size = object->has_size && !object->size.symbol ? object->size.constant : -1;
    for (uint32_t i = 0; i < trace.now.fact_count && summary->gap_count < MOST_GAPS; i++) {
        const Fact *fact = trace.now.facts[i];
        if (fact->kind == FACT_UNSET && fact->object == object && !fact->since)
            summary->gaps[summary->gap_count++] = (Gap){fact->start, fact->end};
    }
}

void note_return(const Value *value, const Expr *expr) {
    note_exit();
    Summary *summary = &current.summary;
    summary->returns_number =
        is_exact(value) && value->kind == VALUE_NUMBER &&
        (!trace.has_returned || (summary->returns_number && summary->number == value->low));
    summary->number = value ? value->low : 0;
    trace.has_returned = true;
    if (expr)
        check_returned_pointer(value, expr);
    if (!string_equal(name_text(trace.function->symbol->name), "main"))
        check_addresses_left_behind();
    if (!value || !value->is_null)
        note_block(value);
    expose(value);
    for (unsigned i = 0; current.summary.freed_parameters >> i; i++) {
        const Object *object = current.pointees[i];
        const Fact *fact = object ? find_fact(FACT_RELEASED, object, 0, 0) : NULL;
        bool is_freed = fact && !fact->since && !fact->value &&
                        (called_function(fact->origin)->builtin == BUILTIN_FREE ||
                         !library_function(called_function(fact->origin)));
        if (!is_freed && !(object && is_null_in(&trace.now, object)))
            current.summary.freed_parameters &= ~(1u << i);
    }
}

static void check_recursion(void) {
    const Symbol *symbol = trace.function->symbol;
    if (!current.ends_after_recursing || current.ends_without_recursing || !symbol->is_defined)
        return;
    trace.now.test = NULL;
    if (complain(WARNING_INFINITE_RECURSION, trace.clock == 1 ? AS_GCC : BEYOND_GCC,
                 trace.recursive_call, "'%s' calls itself on every path, so it never returns",
                 name_text(symbol->name)))
        note_at(symbol->location, "it needs a case that returns without this call");
}

void end_summary(void) {
    check_recursion();
    Symbol *symbol = trace.function->symbol;
    Summary *summary = &current.summary;
    summary->never_returns = !trace.has_returned;
    for (unsigned i = 0; i < SUMMARIZED_PARAMETERS; i++)
        if (!current.pointees[i] || !current.pointees[i]->is_released)
            summary->freed_parameters &= ~(1u << i);
    if ((summary->never_returns || summary->returns_block || summary->returns_number ||
         summary->freed_parameters) &&
        !symbol_has(symbol, ATTRIBUTE_WEAK))
        edit_details(symbol)->summary = arena_copy(&unit.lasting, summary, sizeof *summary);
}

// At a call.

bool is_known_not_to_return(const Symbol *function) {
    return function->details->summary && function->details->summary->never_returns;
}

bool is_known_to_free(const Symbol *function, uint32_t parameter) {
    const Summary *summary = function ? function->details->summary : NULL;
    return summary && parameter < SUMMARIZED_PARAMETERS &&
           summary->freed_parameters >> parameter & 1;
}

const Value *apply_summary(const Symbol *function, const Call *call) {
    const Summary *summary = function->details->summary;
    if (!summary)
        return NULL;
    for (uint32_t i = 0; i < call->count; i++)
        if (is_known_to_free(function, i))
            release(call->values[i], call->expr->arguments[i], call->expr, "free");
    if (!summary->returns_block)
        return summary->returns_number ? new_range(summary->number, summary->number) : NULL;
    const Value *block = allocate_object(
        call->expr, "free",
        summary->block_size > 0 ? new_range(summary->block_size, summary->block_size) : NULL);
    for (unsigned i = 0; i < summary->gap_count; i++)
        add_fact((Fact){FACT_UNSET, .object = block->object, .start = summary->gaps[i].start,
                        .end = summary->gaps[i].end});
    return block;
}
