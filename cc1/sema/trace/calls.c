// Calls. What a function of the C library does is in the table here. Any other function may change
// whatever it can reach, unless its summary says more.
#include "cc1/sema/trace/trace.h"

#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/warnings/warnings.h"

static const Value *follow_reader(const Call *call) {
    (void)call;
    return NULL;
}

// It returns a pointer into its first argument.
static const Value *follow_search(const Call *call) {
    expose(call->values[0]);
    return NULL;
}

static const Value *follow_strtok(const Call *call) {
    check_writable(call->values[0], call->expr->arguments[0]);
    expose(call->values[0]);
    forget_exposed();
    return NULL;
}

static const Value *follow_message(const Call *call) {
    trace.now.has_printed = true;
    return follow_reader(call);
}

static const LibraryFunction library[] = {
    {"aligned_alloc", "-n", follow_allocation, "free"},
    {"alloca", "n", follow_allocation, NULL},
    {"calloc", "nn", follow_allocation, "free"},
    {"malloc", "n", follow_allocation, "free"},
    {"strdup", "s", follow_allocation, "free"},
    {"strndup", "--", follow_allocation, "free"},
    {"fopen", "ss", follow_allocation, "fclose"},
    {"fdopen", "-s", follow_allocation, "fclose"},
    {"tmpfile", "", follow_allocation, "fclose"},
    {"popen", "ss", follow_allocation, "pclose"},
    {"opendir", "s", follow_allocation, "closedir"},
    {"realloc", "-n", follow_reallocation, "free"},
    {"reallocarray", "-nn", follow_reallocation, "free"},
    {"free", "-", follow_release, "free"},
    {"fclose", "-", follow_release, "fclose"},
    {"pclose", "-", follow_release, "pclose"},
    {"closedir", "-", follow_release, "closedir"},

    {"memcpy", "wrn", follow_memcpy, NULL},
    {"memmove", "wrn", follow_bytes, NULL},
    {"memset", "w-n", follow_bytes, NULL},
    {"memcmp", "rrn", follow_bytes, NULL},
    {"bzero", "wn", follow_bytes, NULL},
    {"fgets", "wnp", follow_bytes, NULL},
    {"fread", "wnnp", follow_bytes, NULL},
    {"fwrite", "rnnp", follow_bytes, NULL},
    {"read", "-wn", follow_bytes, NULL},
    {"write", "-rn", follow_bytes, NULL},
    {"getcwd", "wn", follow_bytes, NULL},

    {"strlen", "s", follow_strlen, NULL},
    {"strcpy", "ws", follow_strcpy, NULL},
    {"strcat", "ws", follow_strcat, NULL},
    {"strncpy", "w-n", follow_strncpy, NULL},
    {"strncat", "w-n", follow_strncat, NULL},
    {"strcmp", "ss", follow_reader, NULL},
    {"strcasecmp", "ss", follow_reader, NULL},
    {"strcspn", "ss", follow_reader, NULL},
    {"strspn", "ss", follow_reader, NULL},
    {"atoi", "s", follow_reader, NULL},
    {"atol", "s", follow_reader, NULL},
    {"atof", "s", follow_reader, NULL},
    {"strchr", "s-", follow_search, NULL},
    {"strrchr", "s-", follow_search, NULL},
    {"strstr", "ss", follow_search, NULL},
    {"strtok", "-s", follow_strtok, NULL},
    {"puts", "s", follow_message, NULL},
    {"fputs", "sp", follow_message, NULL},
    {"perror", "-", follow_message, NULL},
    {"fgetc", "p", follow_reader, NULL},
    {"getc", "p", follow_reader, NULL},
    {"fputc", "-p", follow_reader, NULL},
    {"feof", "p", follow_reader, NULL},
    {"putchar", "-", follow_reader, NULL},
    {"getchar", "", follow_reader, NULL},
    {"rand", "", follow_reader, NULL},

    {"printf", "f", follow_printf, NULL},
    {"fprintf", "pf", follow_printf, NULL},
    {"sprintf", "wf", follow_printf, NULL},
    {"snprintf", "wnf", follow_printf, NULL},
    {"scanf", "f", follow_scanf, NULL},
    {"fscanf", "pf", follow_scanf, NULL},
    {"sscanf", "sf", follow_scanf, NULL},
};

// A function's `trace_index` is 0 until it has been looked up, and then 1 more than its row.
const LibraryFunction *library_function(Symbol *function) {
    if (!function->trace_index) {
        const char *name = prefixed_library_name(function);
        name = name ? name : name_text(function->name);
        bool may_be_there = function->builtin || (function->linkage == LINKAGE_EXTERNAL &&
                                                  function->is_in_system_header);
        size_t row = may_be_there ? 0 : COUNT_OF(library);
        while (row < COUNT_OF(library) &&
               (*library[row].name != *name || !string_equal(library[row].name, name)))
            row++;
        function->trace_index = row + 1;
    }
    return function->trace_index <= COUNT_OF(library) ? &library[function->trace_index - 1] : NULL;
}

bool is_worth_tracing(Symbol *function, Expr *const *arguments, uint32_t count) {
    const LibraryFunction *row = count ? library_function(function) : NULL;
    if (!row || !(row->releaser || *row->roles == 'w'))
        return false;
    if (row->releaser && row->follow != follow_release)
        return true;
    const Expr *address = without_widening(arguments[0]);
    const char *limit = strchr(row->roles, 'n');
    if (address->kind != EXPR_ADDRESS || !limit || limit - row->roles >= count)
        return address->kind == EXPR_ADDRESS;
    // Most are like memset(&x, 0, sizeof x).
    const Expr *size = arguments[limit - row->roles];
    return size->kind == EXPR_INTEGER && size->value.low > address->operand->type->size;
}

int argument_in_role(const Call *call, char role) {
    const char *found = strchr(call->library->roles, role);
    return found ? (int)(found - call->library->roles) : -1;
}

const Value *byte_count(const Call *call) {
    int first = argument_in_role(call, 'n');
    if (first < 0)
        return NULL;
    return call->library->roles[first + 1] == 'n'
               ? calculated(EXPR_MULTIPLY, call->values[first], call->values[first + 1], SIZE_TYPE)
               : call->values[first];
}

static bool fits_roles(const Expr *expr, const char *roles) {
    for (uint32_t i = 0; roles[i]; i++)
        if (i == expr->argument_count ||
            (roles[i] != '-' && is_pointer(expr->arguments[i]->type) == (roles[i] == 'n')))
            return false;
    return expr->argument_count <= MOST_ARGUMENTS;
}

// A negative number has become a huge one.
static void check_count(const Call *call, uint32_t index) {
    const Expr *argument = call->expr->arguments[index], *written = as_written(argument);
    Variable *variable = variable_of(written);
    const Value *value = variable ? *value_of(variable) : NULL;
    bool is_constant = argument->kind == EXPR_INTEGER;
    if (!argument->type->is_unsigned || (is_constant ? argument->value.low <= largest_object_size()
                                                     : !is_exact(value) || value->low >= 0))
        return;
    uint64_t size =
        is_constant ? argument->value.low : (uint64_t)value->low & (2 * largest_object_size() + 1);
    complain(call->library->releaser ? WARNING_ALLOC_SIZE_LARGER_THAN : WARNING_STRINGOP_OVERFLOW,
             BEYOND_GCC, argument,
             "'%s' is given a size of %lu, which no object can have; was it negative?", call->name,
             size);
}

static const Value *follow_library_call(const Call *call) {
    const char *roles = call->library->roles;
    const Value *count = byte_count(call);
    bool may_touch_nothing = argument_in_role(call, 'n') >= 0 && (!count || count->low <= 0);
    for (uint32_t i = 0; roles[i]; i++) {
        const Value *value = call->values[i];
        const Expr *argument = call->expr->arguments[i];
        if (roles[i] == 'n')
            check_count(call, i);
        else if (roles[i] == 's' || roles[i] == 'f')
            check_string(call, i);
        else if (roles[i] == 'p' || (roles[i] != '-' && !may_touch_nothing))
            check_pointer(value, argument);
        else if (i || !call->library->releaser)
            check_lifetime(value, argument);
        if (roles[i] == 'w')
            check_writable(value, argument);
    }
    return call->library->follow(call);
}

// __builtin_setjmp, unlike the library's, loses no values.
static void follow_setjmp(const Expr *expr) {
    for (uint32_t i = 0; expr->builtin != BUILTIN_SETJMP && i < trace.now.variable_count; i++)
        trace.variables[i].is_older_than_setjmp =
            trace.variables[i].symbol->location < expr->location;
    forget_everything();
    trace.setjmp_call = expr;
}

static const Value *follow_other_call(const Call *call, Symbol *function) {
    const Expr *expr = call->expr;
    if (function) {
        check_against_summary(function, call);
        check_declared_release(call, function);
    }
    uint32_t named_count = expr->kind == EXPR_CALL ? expr->callee->type->base->parameter_count : 0;
    for (uint32_t i = 0; i < call->count; i++) {
        // What a function does with a `void *` or with its `...` may be only to print the address.
        if (i < named_count && object_of(call->values[i]) && is_pointer(expr->arguments[i]->type) &&
            !is_void(expr->arguments[i]->type->base) && !is_known_to_free(function, i))
            check_lifetime(call->values[i], expr->arguments[i]);
        expose(call->values[i]);
    }
    if (function && (symbol_has(function, ATTRIBUTE_CONST) || symbol_has(function, ATTRIBUTE_PURE)))
        return apply_summary(function, call);
    forget_exposed();
    if (expr->builtin == BUILTIN_SETJMP ||
        (function && symbol_has(function, ATTRIBUTE_RETURNS_TWICE)))
        follow_setjmp(expr);
    else if (!function || !function->is_in_system_header)
        trace.now.is_unlikely |= trace.now.doubt && expr == trace.ignored_value;
    trace.latest_call = expr->location;
    if (function == trace.function->symbol) {
        trace.recursive_call = trace.recursive_call ? trace.recursive_call : expr;
        trace.now.has_recursed = true;
    }
    const Value *result = function ? apply_summary(function, call) : NULL;
    const Value *block =
        expr->kind == EXPR_CALL ? follow_declared_allocation(call, function) : NULL;
    return block ? block : result;
}

bool may_not_return(const Expr *call) {
    const Symbol *function = call->kind == EXPR_CALL ? called_function(call) : NULL;
    return never_returns(call) || (function && is_known_not_to_return(function));
}

const Value *follow_call(const Expr *expr) {
    if (expr->builtin == BUILTIN_CONSTANT_P || expr->builtin == BUILTIN_OBJECT_SIZE ||
        expr->builtin == BUILTIN_DYNAMIC_OBJECT_SIZE)
        return NULL;
    Symbol *function = expr->kind == EXPR_CALL ? called_function(expr) : NULL;
    if (!function && expr->kind == EXPR_CALL)
        check_pointer(evaluate(expr->callee), expr->callee);
    Call call = {.expr = expr,
                 .library = function ? library_function(function) : NULL,
                 .count = MIN(expr->argument_count, MOST_ARGUMENTS)};
    if (call.library && !fits_roles(expr, call.library->roles))
        call.library = NULL;
    if (call.library && call.library->follow == follow_release)
        trace.being_freed = without_widening(expr->arguments[0]);
    for (uint32_t i = 0; i < expr->argument_count; i++) {
        const Expr *argument = expr->arguments[i];
        bool is_filled = call.library && call.library->follow == follow_scanf &&
                         argument->kind == EXPR_ADDRESS && !argument->is_implicit;
        const Value *value = is_filled ? find_address(argument->operand, true) : evaluate(argument);
        if (i < MOST_ARGUMENTS)
            call.values[i] = value;
        else
            expose(value);
    }
    if (!trace.now.is_reachable || expr->builtin == BUILTIN_EXPECT)
        return call.values[0];
    call.name = call.library ? call.library->name : NULL;
    const Value *result =
        call.library ? follow_library_call(&call) : follow_other_call(&call, function);
    if (may_not_return(expr)) {
        note_exit();
        leave_path();
    }
    return result &&
                   (result->kind == VALUE_POINTER ? is_pointer(expr->type) : is_integer(expr->type))
               ? result
               : NULL;
}
