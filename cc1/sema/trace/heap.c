// Allocating and freeing: blocks of the wrong size, and blocks that are freed twice, by the wrong
// function, or never.
#include "cc1/sema/trace/trace.h"

const Value *allocate_object(const Expr *call, const char *releaser, const Value *size) {
    Object *object = new_object(OBJECT_ALLOCATED);
    object->origin = call;
    object->releaser = releaser;
    object->has_size = find_term(size, &object->size);
    VECTOR_PUSH(trace.objects, object);
    return new_pointer(object);
}

static const Value *allocate_as_asked(const Call *call) {
    const Value *size = byte_count(call);
    const Value *pointer = allocate_object(call->expr, call->library->releaser, size);
    int index = argument_in_role(call, 'n');
    if (index < 0)
        return pointer;
    const Expr *request = call->expr->arguments[index];
    if (call->library->roles[index + 1] != 'n')
        pointer->object->request = request;
    if (is_exact(size) && !size->low) {
        pointer->object->has_size = false;
        complain(WARNING_ALLOC_ZERO, BEYOND_GCC, request, "'%s' is asked for 0 bytes", call->name);
    }
    uint64_t limit = warning_limit_at(WARNING_ALLOC_SIZE_LARGER_THAN, request->location);
    if (size && size->low > 0 && (uint64_t)size->low > limit)
        complain(WARNING_ALLOC_SIZE_LARGER_THAN, BEYOND_GCC, request,
                 "'%s' is asked for %ld bytes, which is more than %lu", call->name, size->low,
                 limit);
    return pointer;
}

const Value *follow_allocation(const Call *call) {
    const Value *pointer = allocate_as_asked(call);
    int64_t length = string_equal(call->name, "strdup") ? string_length(call->values[0]) : -1;
    if (length >= 0) {
        pointer->object->has_size = true;
        pointer->object->size = (Term){.constant = length + 1};
        write_string(pointer, length);
    } else if (pointer->object->request) {
        add_fact((Fact){FACT_UNSET, .object = pointer->object, .end = INT64_MAX});
    }
    return pointer;
}

// realloc and __builtin_free both count as "free".
static const char *releaser_name(Symbol *function) {
    const LibraryFunction *row = library_function(function);
    return row && row->releaser ? row->releaser : name_text(function->name);
}

// The attributes alloc_size and malloc(deallocator) tell how large the result is and where it must
// go in the end. They do not tell who else has it, so it is an unknown object.
const Value *follow_declared_allocation(const Call *call, const Symbol *function) {
    const uint8_t *factors = call->expr->callee->type->base->size_parameters;
    const Deallocator *deallocator = function ? function->details->deallocators : NULL;
    if ((!factors[0] && !deallocator) || MAX(factors[0], factors[1]) > call->count)
        return NULL;
    const Value *size = factors[0] ? call->values[factors[0] - 1] : NULL;
    if (factors[1])
        size = calculated(EXPR_MULTIPLY, size, call->values[factors[1] - 1], SIZE_TYPE);
    Object *object = new_object(OBJECT_UNKNOWN);
    object->origin = call->expr;
    object->releaser = deallocator ? releaser_name(deallocator->function) : NULL;
    object->has_size =
        find_term(size, &object->size) && (object->size.symbol || object->size.constant > 0);
    return new_pointer(object);
}

// Freeing.

static bool check_releaser(const Object *object, const Expr *argument, const char *releaser) {
    if (!object->releaser || string_equal(object->releaser, releaser))
        return true;
    for (const Deallocator *other = called_function(object->origin)->details->deallocators; other;
         other = other->next)
        if (string_equal(releaser_name(other->function), releaser))
            return true;
    if (complain(WARNING_MISMATCHED_DEALLOC, BEYOND_GCC, argument,
                 "%s must be given to '%s', not to '%s'", quoted(argument), object->releaser,
                 releaser))
        note_in(object->origin->range, "it comes from this call");
    return false;
}

// It may only count references, so the block is not taken to be gone. And what a function of the
// user's has from malloc, another of theirs may well free.
void check_declared_release(const Call *call, Symbol *function) {
    uint32_t number = function->details->released_parameter;
    const Object *object =
        number && number <= call->count ? object_of(call->values[number - 1]) : NULL;
    if (object && object->releaser &&
        (object->kind == OBJECT_UNKNOWN || library_function(called_function(object->origin))))
        check_releaser(object, call->expr->arguments[number - 1], releaser_name(function));
}

static bool check_is_from_heap(const Value *pointer, const Expr *argument, const char *releaser) {
    const Object *object = pointer->object;
    if (!check_releaser(object, argument, releaser) || object->kind == OBJECT_UNKNOWN)
        return true;
    if (object->kind != OBJECT_ALLOCATED || !object->releaser) {
        bool is_evident = without_widening(argument)->kind == EXPR_ADDRESS;
        if (string_equal(releaser, "free") &&
            complain(WARNING_FREE_NONHEAP_OBJECT, standing_if(is_evident), argument,
                     "this frees %s, which did not come from 'malloc'", name_of_object(object)))
            note_object(object);
        return false;
    }
    if ((pointer->low > 0 || pointer->high < 0) &&
        complain(WARNING_FREE_NONHEAP_OBJECT, BEYOND_GCC, argument,
                 "%s no longer points to the start of its block, so it cannot be freed",
                 quoted(argument)))
        note_in(object->origin->range, "keep the pointer that this returns");
    return true;
}

static bool may_be_released(const Value *pointer, const Expr *argument, const char *releaser) {
    Object *object = object_of(pointer);
    if (pointer && pointer->object)
        pointer->object->is_released = true;
    if (!object || !check_is_from_heap(pointer, argument, releaser))
        return false;
    const Fact *earlier = find_fact(FACT_RELEASED, object, 0, 0);
    if (earlier && !object->was_reported &&
        complain(WARNING_USE_AFTER_FREE, standing_of_use(earlier, argument), argument,
                 "%s %s %s twice", quoted(argument),
                 earlier->since || earlier->value ? "may be" : "is",
                 string_equal(releaser, "free") ? "freed" : "closed")) {
        object->was_reported = true;
        note_in(earlier->origin->range, "the first time is here");
    }
    forget_bytes(object, INT64_MIN, INT64_MAX);
    return !earlier;
}

void release(const Value *pointer, const Expr *argument, const Expr *call, const char *releaser) {
    if (may_be_released(pointer, argument, releaser))
        add_fact((Fact){FACT_RELEASED, .object = pointer->object, .origin = call});
}

const Value *follow_release(const Call *call) {
    if (call->values[0] && call->values[0]->is_null && !string_equal(call->name, "free"))
        check_pointer(call->values[0], call->expr->arguments[0]);
    release(call->values[0], call->expr->arguments[0], call->expr, call->library->releaser);
    return NULL;
}

// Until the result has been tested, that the old block is gone is a guess.
const Value *follow_reallocation(const Call *call) {
    const Value *old = call->values[0];
    bool is_released = may_be_released(old, call->expr->arguments[0], "free");
    const Value *pointer = allocate_as_asked(call);
    if (is_released)
        add_fact((Fact){FACT_RELEASED, .since = ++trace.clock, .object = old->object,
                        .value = pointer, .origin = call->expr});
    return pointer;
}

// What main has not freed goes back to the system anyway.
void check_leaks(void) {
    if (!trace.has_returned || string_equal(name_text(trace.function->symbol->name), "main"))
        return;
    trace.now.test = NULL;
    for (size_t i = 0; i < trace.objects.count; i++) {
        const Object *object = trace.objects.items[i];
        if (object->releaser && string_equal(object->releaser, "free") && !object->is_exposed &&
            !object->is_released && !object->was_reported && object->is_aliased &&
            complain(WARNING_MEMORY_LEAK, BEYOND_GCC, object->origin,
                     "this block is never freed, and no pointer to it outlives '%s'",
                     name_text(trace.function->symbol->name)))
            note_at(trace.function->end, "call 'free' before the function returns");
    }
}

// Sizes.

// `conversion` gives a new block its type. A struct is often allocated without its last members,
// so only the size of a pointer, or of less than a scalar, is held against it.
void check_allocated_type(const Expr *conversion, const Value *pointer) {
    Object *object = pointer->object;
    const Type *type = conversion->type->base;
    if (!object->request || !object->has_size || object->size.symbol || !type->is_complete ||
        object->size.constant >= (int64_t)type->size)
        return;
    bool is_pointer_size = object->size.constant == (int64_t)conversion->type->size;
    if ((!is_pointer_size && !is_scalar(type)) ||
        !complain(WARNING_ALLOCATION_SIZE, BEYOND_GCC, object->request,
                  "this allocates %s, but %s takes %lu", counted(object->size.constant, "byte"),
                  quote_type(type), type->size))
        return;
    object->was_reported = true;
    if (is_pointer_size)
        note_in(object->request->range,
                "that is the size of a pointer; for what 'p' points to, write 'sizeof *p'");
}

// How many calls of strlen this adds up, or 0 if it is anything else. `measures` is set if one of
// them is given `string`.
static unsigned count_lengths(const Expr *size, const Expr *string, bool *measures) {
    size = as_written(size);
    if (size->kind == EXPR_MULTIPLY) { // by sizeof(char)
        const Expr *one = size->right->kind == EXPR_INTEGER ? size->right : size->left;
        if (one->kind != EXPR_INTEGER || one->value.low != 1)
            return 0;
        size = as_written(one == size->right ? size->left : size->right);
    }
    if (size->kind == EXPR_ADD && size->left->kind != EXPR_ADD)
        return count_lengths(size->left, string, measures) == 1 &&
                       count_lengths(size->right, string, measures) == 1
                   ? 2
                   : 0;
    *measures |= is_length_of(size, string);
    return is_length_of(size, NULL);
}

// For strcpy and strcat into malloc(strlen(s)).
void check_room_for_terminator(const Call *call, bool appends) {
    Object *object = object_of(call->values[0]);
    if (!object || object->was_reported)
        return;
    const Expr *string = call->expr->arguments[1];
    const Value *length = object->has_size ? object->size.symbol : NULL;
    bool measures = false;
    const Expr *request = object->request ? object->request : length ? length->origin : NULL;
    if (!request)
        return;
    unsigned count = object->request ? count_lengths(request, string, &measures) : 0;
    if (!count && length && length->origin && object->size.scale == 1 && object->size.constant <= 0)
        count = count_lengths(length->origin, string, &measures);
    // The same name may have come to mean a shorter string.
    Variable *variable = variable_of(without_widening(string));
    if (count != 1u + appends || !measures ||
        (variable && variable->changed_at > request->location) ||
        !complain(WARNING_ALLOCATION_SIZE, BEYOND_GCC, request,
                  "this leaves no room for the '\\0' that ends the string; add 1"))
        return;
    object->was_reported = true;
    note_in(call->expr->range, "'%s' writes it here, one byte past the end", call->name);
}
