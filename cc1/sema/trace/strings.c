// The functions of <string.h> and their kin: whether what they read and write fits, and whether
// the two overlap.
#include "cc1/sema/trace/trace.h"

#include "cc1/sema/builtins/builtin.h"

// What is known of strings and buffers.

int64_t string_length(const Value *pointer) {
    enum { LONGEST_MEASURED = 1 << 14 }; // a literal is measured at each use
    const Object *object = object_of(pointer);
    if (!object || !is_exact(pointer) || pointer->low < 0)
        return -1;
    if (object->kind == OBJECT_LITERAL) {
        const StringLiteral *string = object->origin->string;
        if (pointer->low >= (int64_t)string->size || string->size > LONGEST_MEASURED)
            return -1;
        return (int64_t)strnlen(string->bytes + pointer->low, string->size - pointer->low);
    }
    const Fact *fact = find_fact(FACT_STRING, object, pointer->low, pointer->low + 1);
    return fact ? fact->end - 1 - pointer->low : -1;
}

// Notes that a string of that length, or of any if it is negative, is now there.
void write_string(const Value *pointer, int64_t length) {
    overwrite(pointer, length < 0 ? INT64_MAX : length + 1);
    if (length >= 0 && object_of(pointer) && is_exact(pointer))
        add_fact((Fact){FACT_STRING, .object = pointer->object, .start = pointer->low,
                        .end = add_saturating(pointer->low, length + 1)});
}

// Text must stay inside the member that it is put in. Bytes may run on into the next.
int64_t room_at(const Call *call, uint32_t argument, bool is_text) {
    const Value *pointer = call->values[argument];
    const Object *object = object_of(pointer);
    int64_t room = -1;
    if (object && object->has_size && !object->size.symbol && pointer->low >= 0)
        room = MAX(object->size.constant - pointer->low, 0);
    const Expr *array = as_written(call->expr->arguments[argument]);
    if (is_text && is_array(array->type) && has_true_length(array) &&
        (room < 0 || (int64_t)array->type->size < room))
        return (int64_t)array->type->size;
    return room;
}

void note_room(const Call *call, uint32_t argument, int64_t needed) {
    const Expr *array = as_written(call->expr->arguments[argument]);
    const Object *object = object_of(call->values[argument]);
    if (is_array(array->type) && (array->kind == EXPR_MEMBER || array->kind == EXPR_SYMBOL))
        note_at(array->kind == EXPR_MEMBER ? array->member->location : array->symbol->location,
                "it is declared here, and would need %s", counted(needed, "byte"));
    else if (object)
        note_object(object);
}

bool is_length_of(const Expr *expr, const Expr *string) {
    const Symbol *function = expr->kind == EXPR_CALL ? called_function(expr) : NULL;
    return function && function->builtin == BUILTIN_STRLEN && expr->argument_count == 1 &&
           (!string || text_equal(text_in(expr->arguments[0]->range), text_in(string->range)));
}

bool is_same_place(const Value *a, const Value *b) {
    return object_of(a) && object_of(a) == object_of(b) && is_exact(a) && is_exact(b) &&
           a->low == b->low;
}

// A string that is put together a character at a time needs its terminator too.
static void check_spelt_string(const Value *pointer, const Expr *expr) {
    Object *object = pointer->object;
    int64_t end = pointer->low;
    const Fact *last = NULL, *fact;
    for (; (fact = find_fact(FACT_HOLDS, object, end, end + 1)) && fact->end - fact->start == 1 &&
           fact->value->low > 0;
         end++)
        last = fact;
    if (last && !object->was_reported && find_fact(FACT_UNSET, object, end, end + 1) &&
        complain(WARNING_UNINITIALIZED, BEYOND_GCC, expr, "%s has no '\\0' after its %s",
                 quoted(expr), counted(end - pointer->low, "character"))) {
        object->was_reported = true;
        note_in(last->origin->range, "put one after this character");
    }
}

void check_string(const Call *call, uint32_t argument) {
    const Value *pointer = call->values[argument];
    const Expr *expr = call->expr->arguments[argument];
    if (!check_pointer(pointer, expr) || !object_of(pointer) || !is_exact(pointer) ||
        pointer->object->kind == OBJECT_LITERAL)
        return;
    Object *object = pointer->object;
    check_set(pointer, 1, expr);
    check_spelt_string(pointer, expr);
    const Fact *fact =
        find_fact(FACT_UNTERMINATED, object, pointer->low, add_saturating(pointer->low, 1));
    if (!fact || object->was_reported)
        return;
    bool fills_object =
        object->has_size && !object->size.symbol && fact->end >= object->size.constant;
    if ((fills_object || find_fact(FACT_UNSET, object, fact->end, fact->end + 1)) &&
        complain(WARNING_STRINGOP_OVERREAD, BEYOND_GCC, expr,
                 "%s has no '\\0' to end it, so '%s' reads on past its %s", quoted(expr),
                 call->name, counted(fact->end - pointer->low, "character"))) {
        object->was_reported = true;
        note_in(fact->origin->range, fills_object
                                         ? "this fills it, and leaves no room for the '\\0'"
                                         : "this copies no '\\0'");
    }
}

// Checks.

static bool check_fit(const Call *call, uint32_t argument, int64_t size, bool is_text) {
    int64_t room =
        room_at(call, argument, is_text && warning_level(WARNING_STRINGOP_OVERFLOW, 2) != 1);
    if (room < 0 || size <= room)
        return true;
    const Expr *buffer = call->expr->arguments[argument];
    bool writes = call->library->roles[argument] == 'w';
    bool is_evident = as_written(buffer)->kind == EXPR_SYMBOL &&
                      is_array(as_written(buffer)->type) &&
                      call->library->follow == follow_strcpy &&
                      as_written(call->expr->arguments[1])->kind == EXPR_STRING &&
                      unit.settings->optimization == OPTIMIZE_NONE;
    if (complain(writes ? WARNING_STRINGOP_OVERFLOW : WARNING_STRINGOP_OVERREAD,
                 standing_if(is_evident), call->expr, "'%s' %s %s %s %s, which has %s %ld",
                 call->name,
                 call->library->follow == follow_bytes && *call->name != 'm'
                     ? (writes ? "may write" : "may read")
                     : (writes ? "writes" : "reads"),
                 counted(size, "byte"), writes ? "into" : "from", quoted(buffer),
                 writes ? "room for" : "only", room))
        note_room(call, argument, size);
    return false;
}

// `size` is the least that is copied from the second argument to the first.
static void check_overlap(const Call *call, int64_t size) {
    const Value *to = call->values[0], *from = call->values[1];
    if (!object_of(to) || to->object != object_of(from) || !is_exact(to) || !is_exact(from) ||
        MAX(to->low, from->low) >= add_saturating(MIN(to->low, from->low), size))
        return;
    if (complain(WARNING_RESTRICT, BEYOND_GCC, call->expr,
                 "'%s' copies from %s to %s, but the two overlap", call->name,
                 quoted(call->expr->arguments[1]), quoted(call->expr->arguments[0])))
        note_in(call->expr->range, "only 'memmove' allows that");
}

// The functions.

const Value *follow_bytes(const Call *call) {
    const Value *count = byte_count(call);
    for (uint32_t i = 0; call->library->roles[i]; i++) {
        char role = call->library->roles[i];
        if ((role == 'w' || role == 'r') && count)
            check_fit(call, i, count->low, false);
    }
    int written = argument_in_role(call, 'w');
    if (written < 0)
        return NULL;
    overwrite(call->values[written], count && count->high >= 0 ? count->high : INT64_MAX);
    // Most of them return the buffer, or else a null pointer.
    if (is_pointer(call->expr->type) && call->expr != trace.ignored_value)
        expose(call->values[written]);
    return NULL;
}

const Value *follow_memcpy(const Call *call) {
    const Value *count = call->values[2];
    if (count && !is_same_place(call->values[0], call->values[1]))
        check_overlap(call, count->low);
    return follow_bytes(call);
}

const Value *follow_strlen(const Call *call) {
    int64_t length = string_length(call->values[0]);
    if (length >= 0)
        return new_range(length, length);
    Value *symbol = new_unknown(SIZE_TYPE);
    symbol->origin = call->expr;
    return symbol;
}

// Of `c ? "one" : "three"`, either arm is meant to run.
static int64_t longest_literal(const Expr *string, unsigned depth) {
    string = without_widening(string);
    if (string->kind == EXPR_CONDITIONAL && depth && string->condition->kind != EXPR_INTEGER) {
        int64_t first = longest_literal(string->then, depth - 1);
        int64_t second = longest_literal(string->otherwise, depth - 1);
        return MAX(first, second);
    }
    string = as_written(string);
    return string->kind == EXPR_STRING ? (int64_t)strlen(string->string->bytes) : -1;
}

const Value *follow_strcpy(const Call *call) {
    enum { DEEPEST_CHOICE = 3 };
    int64_t length = string_length(call->values[1]);
    int64_t longest =
        length >= 0 ? length : longest_literal(call->expr->arguments[1], DEEPEST_CHOICE);
    check_room_for_terminator(call, false);
    if (!object_of(call->values[0]) || !call->values[0]->object->was_reported)
        check_fit(call, 0, longest + 1, true);
    check_overlap(call, MAX(length, 0) + 1);
    write_string(call->values[0], length);
    return call->values[0];
}

static const Value *append(const Call *call, int64_t added) {
    check_string(call, 0);
    int64_t old = string_length(call->values[0]);
    if (old < 0 || added > 0)
        check_fit(call, 0, MAX(old, 0) + MAX(added, 0) + 1, true);
    check_overlap(call, 1);
    write_string(call->values[0], old < 0 || added < 0 ? -1 : old + added);
    return call->values[0];
}

const Value *follow_strcat(const Call *call) {
    check_room_for_terminator(call, true);
    return append(call, string_length(call->values[1]));
}

const Value *follow_strncat(const Call *call) {
    const Value *count = call->values[2];
    int64_t length = string_length(call->values[1]), room = room_at(call, 0, true);
    if (length < 0 && is_exact(count) && count->low == room &&
        complain(WARNING_STRINGOP_OVERFLOW, BEYOND_GCC, call->expr->arguments[2],
                 "this limit of %ld is the whole size of %s", room,
                 quoted(call->expr->arguments[0])))
        note_in(call->expr->range, "'strncat' adds that many characters and a '\\0' to what is "
                                   "there; subtract its length, and 1");
    return append(call, length >= 0 && is_exact(count) ? MIN(length, count->low) : -1);
}

// To fill a field without a terminator is often meant. So where that may be so, the message waits
// until the result is read as a string.
const Value *follow_strncpy(const Call *call) {
    const Value *to = call->values[0], *count = call->values[2];
    int64_t length = string_length(call->values[1]);
    if (count && check_fit(call, 0, count->low, true))
        check_overlap(call, MIN(count->low, 1));
    const Object *object = object_of(to);
    if (object && is_length_of(as_written(call->expr->arguments[2]), call->expr->arguments[1]) &&
        object->has_size && !object->size.symbol && find_fact(FACT_UNSET, object, 0, INT64_MAX) &&
        !trace.now.doubt && length < 0 &&
        complain(WARNING_STRINGOP_TRUNCATION, BEYOND_GCC, call->expr,
                 "'strncpy' stops just before the '\\0', as its limit is the length of the source"))
        note_in(call->expr->arguments[2]->range, "the limit should be the room in the destination");
    overwrite(to, count ? count->high : INT64_MAX);
    if (!object || !is_exact(to) || !is_exact(count) || length < 0 || count->low <= 0)
        return to;
    if (length < count->low)
        write_string(to, length);
    else
        add_fact((Fact){FACT_UNTERMINATED, .object = to->object, .start = to->low,
                        .end = add_saturating(to->low, count->low), .origin = call->expr});
    return to;
}
