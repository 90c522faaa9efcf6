// The C library is not rebuilt, so what it does to memory is checked on its behalf. The call stays
// as it was, and gets a call of the runtime before it, after it, or both:
//
//     __mini_check_format(site, "%s", name);
//     length = sprintf(text, "%s", name);
//     __mini_check_printed(site, text, length, SIZE_MAX);
//
// So nothing has to stand in for the library's functions, and many of them share one check.
#include "cc1/instrument/address/address.h"
#include "lib/base/map.h"

enum { MOST_NAMED_ARGUMENTS = 4 };

typedef struct CheckedCall {
    const char *name, *before, *after;
} CheckedCall;

static const CheckedCall checked_calls[] = {
#define CALL(name, before, after) {name, before, after},
#include "cc1/instrument/address/calls.def"
};

// The C library's headers give scanf and strtol a name for each edition of the standard.
static const CheckedCall *find_checked_call(const char *name) {
    static Map by_name;
    if (!by_name.count)
        for (size_t i = 0; i < COUNT_OF(checked_calls); i++)
            map_put(&by_name, text_of(checked_calls[i].name), (void *)&checked_calls[i]);
    if (starts_with(name, "__isoc99_") || starts_with(name, "__isoc23_"))
        name += strlen("__isoc99_");
    return map_get(&by_name, text_of(name));
}

bool is_checked_function(const char *link_name) {
    return find_checked_call(link_name);
}

static const char *callee_name(const IrFunction *function, const Instruction *call) {
    const Instruction *callee = ir_at(function, callee_of(call));
    return callee->opcode == IR_SYMBOL ? callee->symbol->name : "";
}

static bool is_of_runtime(const char *name) {
    return starts_with(name, "__mini_");
}

bool keeps_shadow(const IrFunction *function, const Instruction *call) {
    const char *name = callee_name(function, call);
    return call->call->effects & EFFECT_NO_WRITES || is_of_runtime(name) ||
           string_equal(name, "memcpy") || string_equal(name, "memmove") ||
           string_equal(name, "memset");
}

// What a letter of calls.def stands for. 0 if the function was declared to have no such thing.
static Value named_argument(IrBuilder *builder, Value value, char letter) {
    IrFunction *function = builder->function;
    const Instruction *call = ir_at(function, value);
    IrType word = function->pointer_type;
    switch (letter) {
    case 'o': return ir_constant(function, word, 1);
    case 'u': return ir_constant(function, word, UINT64_MAX);
    case 'w':
        return ir_constant(function, word,
                           target_size_of(options.target, options.target->wchar_type.type));
    case 'r': break;
    default:
        if ((uint32_t)(letter - '0') + 1 >= call->operand_count)
            return 0;
        value = argument_of(call, letter - '0');
    }
    return ir_is_integer(ir_type_of(function, value)) ? build_resize(builder, value, word, true)
                                                      : 0;
}

// The number of the last argument before the variable ones, or 0 if the form has none of those.
static unsigned last_fixed(const char *form) {
    const char *rest = strrchr(form, '.');
    return rest ? rest[-1] - '0' : 0;
}

// The runtime numbers the arguments that it is given, which need not be all of the call's. The site
// numbers them as the user wrote them, before a header made printf into __printf_chk.
static Site renumbered_site(Site site, const char *letters) {
    if (!site.detail)
        return site;
    const CheckedCall *written = find_checked_call(site.type);
    unsigned first = SITE_CALL | (site.kind & SITE_WITHIN_MEMBER);
    unsigned member = site.kind - first, fixed = last_fixed(written ? written->before : letters);
    size_t count = strcspn(letters, ".)");
    const char *place = memchr(letters, '0' + (int)member, count);
    if (letters[count] == '.' && member >= fixed)
        site.kind = first + count - 1 + member - fixed;
    else if (place)
        site.kind = first + (place - letters);
    else
        site.detail = 0;
    return site;
}

static void build_library_check(IrBuilder builder, Value value, Site site, const char *form) {
    IrFunction *function = builder.function;
    Instruction call = *ir_at(function, value);
    const char *letters = strchr(form, '(') + 1, *letter = letters;
    size_t room = 1 + MOST_NAMED_ARGUMENTS + call.operand_count;
    Value *arguments = ARENA_ARRAY(&function->arena, Value, room);
    IrBlockArgument *blocks =
        call.call->blocks ? ARENA_ARRAY(&function->arena, IrBlockArgument, room) : NULL;
    uint32_t count = 1;
    for (; *letter != ')' && *letter != '.'; letter++) {
        arguments[count] = named_argument(&builder, value, *letter);
        if (!arguments[count++])
            return;
    }
    bool is_variadic = *letter == '.';
    for (uint32_t i = letter[-1] - '0' + 1; is_variadic && i + 1 < call.operand_count; i++) {
        if (blocks)
            blocks[count] = call.call->blocks[i];
        arguments[count++] = argument_of(&call, i);
    }
    site = renumbered_site(site, letters);
    site.kind |= level_of(function) == OPTIMIZE_SPEED ? SITE_IN_FAST_CODE : 0;
    arguments[0] = build_site_address(&builder, new_site(site));
    char *name = format_string("__mini_check_%.*s", (int)(letters - 1 - form), form);
    Value check = build_runtime_call(&builder, name, IR_VOID, arguments, count);
    ir_at(function, check)->call->is_variadic = is_variadic;
    ir_at(function, check)->call->blocks = blocks;
    free(name);
}

static void check_library_call(IrFunction *function, Value value, const CheckedCall *checked) {
    const Instruction *call = ir_at(function, value);
    Site site = site_of(function, call);
    if (site.kind < SITE_CALL && !call->call->library_name)
        return; // a function of the program's own, with the same name
    if (site.kind < SITE_CALL)
        site = (Site){CHECK_ADDRESS, SITE_CALL, site.range, .type = checked->name};
    bool is_about_heap = strstr(checked->before, "heap(");
    if (!is_about_heap && !wants_checks(function, CHECK_BIT(ADDRESS)))
        return;
    call->call->is_tail = false; // its caller belongs in a report
    for (const char *form = checked->before; *form; form = strchr(form, ')') + 1)
        build_library_check(ir_before(function, value), value, site, form + (*form == ' '));
    if (*checked->after)
        build_library_check(ir_after(function, value), value, site, checked->after);
}

void check_calls(IrFunction *function) {
    bool is_main = string_equal(function->symbol->name, "main");
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            IrBuilder before = ir_before(function, value);
            if (instruction->opcode == IR_RETURN && is_main) {
                build_runtime_call(&before, "__mini_main_returns", IR_VOID, NULL, 0);
            } else if (instruction->opcode == IR_CALL) {
                const char *name = callee_name(function, instruction);
                const CheckedCall *checked = find_checked_call(name);
                if (checked)
                    check_library_call(function, value, checked);
                else if (instruction->call->effects & EFFECT_NO_RETURN && !is_of_runtime(name))
                    build_runtime_call(&before, "__mini_abandon_frames", IR_VOID, NULL, 0);
            }
        }
    }
}
