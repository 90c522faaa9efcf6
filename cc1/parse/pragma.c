// The pragmas that the compiler acts on. The lexer has set their lines aside; each is read here
// with a lexer of its own, when the parser is between two declarations or statements.
#include "cc1/parse/pragma.h"

#include "cc1/sema/attributes/function_settings.h"
#include "cc1/sema/declarations/linkage.h"
#include "cc1/sema/intrinsics/intrinsic.h"

enum { LARGEST_PACKING = 16 };

PackingState save_packing(const Parser *parser) {
    size_t count = parser->packings.count;
    SavedPacking *pushed = ARENA_ARRAY(unit.tree, SavedPacking, count);
    for (size_t i = 0; i < count; i++)
        pushed[i] = parser->packings.items[i];
    return (PackingState){unit.packing, unit.is_big_endian, pushed, count};
}

void restore_packing(Parser *parser, PackingState state) {
    unit.packing = state.packing;
    unit.is_big_endian = state.is_big_endian;
    parser->packings.count = 0;
    for (size_t i = 0; i < state.count; i++)
        VECTOR_PUSH(parser->packings, state.pushed[i]);
}

// Each of these returns false if the pragma is malformed.

// Goes back to the last push with this label, or without one to the last of all.
static bool pop_packing(Parser *parser, const Name *label) {
    size_t count = parser->packings.count;
    while (label && count && parser->packings.items[count - 1].label != label)
        count--;
    if (count)
        parser->packings.count = count;
    if (parser->packings.count)
        unit.packing = VECTOR_POP(parser->packings).packing;
    return count;
}

// pack(), pack(N), pack(push), pack(push, N), pack(pop). A label may follow push or pop.
static bool run_pack(Pragma *pragma) {
    Parser *parser = pragma->parser;
    if (!take(pragma, TOKEN_LEFT_PAREN))
        return false;
    bool pushes = take_word(pragma, "push"), pops = !pushes && take_word(pragma, "pop");
    const Name *label = take(pragma, TOKEN_COMMA) ? take_name(pragma) : NULL;
    if (pushes)
        VECTOR_PUSH(parser->packings, (SavedPacking){unit.packing, label});
    else if (pops)
        return pop_packing(parser, label) && take(pragma, TOKEN_RIGHT_PAREN);
    else if (pragma->token.kind == TOKEN_RIGHT_PAREN)
        unit.packing = options.packing;
    take(pragma, TOKEN_COMMA);
    if (pragma->token.kind == TOKEN_NUMBER) {
        uint64_t packing = strtoul(pragma->lexer.text + pragma->token.location, NULL, 0);
        if (packing > LARGEST_PACKING || (packing && !is_power_of_two(packing)))
            return false;
        unit.packing = packing;
        next_token(pragma);
    }
    return take(pragma, TOKEN_RIGHT_PAREN);
}

// The record of the name that comes next, or NULL.
static NamePragma *take_symbol_name(Pragma *pragma) {
    Location location = pragma->token.location;
    Name *name = take_name(pragma);
    if (!name)
        return NULL;
    void **slot = map_slot(&pragma->parser->pending_pragmas, interned_text(&name->spelling));
    if (!*slot) {
        NamePragma *record = *slot = NEW_LASTING(NamePragma);
        *record = (NamePragma){.name = name, .location = location};
        VECTOR_PUSH(pragma->parser->name_pragmas, record);
    }
    return *slot;
}

// weak NAME, weak NAME = TARGET
static bool run_weak(Pragma *pragma) {
    NamePragma *record = take_symbol_name(pragma);
    if (!record || (take(pragma, TOKEN_ASSIGN) && !(record->alias_target = take_name(pragma))))
        return false;
    record->is_weak = true;
    apply_name_pragma(pragma->parser, record->name);
    return true;
}

// redefine_extname NAME NEW
static bool run_renaming(Pragma *pragma) {
    NamePragma *record = take_symbol_name(pragma);
    if (!record || !(record->link_name = take_name(pragma)))
        return false;
    apply_name_pragma(pragma->parser, record->name);
    return true;
}

// GCC visibility push(NAME), GCC visibility pop
static bool run_visibility(Pragma *pragma) {
    Parser *parser = pragma->parser;
    if (take_word(pragma, "pop")) {
        if (!parser->visibilities.count)
            return false;
        unit.visibility = VECTOR_POP(parser->visibilities);
    } else {
        Visibility outer = unit.visibility;
        const Name *name =
            take_word(pragma, "push") && take(pragma, TOKEN_LEFT_PAREN) ? take_name(pragma) : NULL;
        if (!name || !take(pragma, TOKEN_RIGHT_PAREN) ||
            !visibility_named(name_text(name), &unit.visibility))
            return false;
        VECTOR_PUSH(parser->visibilities, outer);
    }
    unit.has_visibility = parser->visibilities.count;
    return true;
}

// The contents of a string, which the caller frees; or NULL.
static char *take_string(Pragma *pragma) {
    if (pragma->token.kind != TOKEN_STRING)
        return NULL;
    Text quoted = token_spelling(&pragma->lexer, pragma->token);
    next_token(pragma);
    return text_to_string((Text){quoted.bytes + 1, quoted.length - 2});
}

// The name is one that turns on no check of ours. A header may ask many times, and is told once.
static void explain_idle_name(const Name *action, const char *name, Location location) {
    static Map told;
    NameStanding standing = warning_standing(name, false);
    if (standing != NAME_OF_C) {
        warning_at(WARNING_PRAGMAS, location, "there is no warning '-W%s' for C", name);
        return;
    }
    if (!string_equal(name_text(action), "error") || !warning_is_enabled(WARNING_UNNAMED) ||
        map_get(&told, text_of(name)))
        return;
    SourceLine line = source_line(location);
    if (line.in_system_header)
        return;
    char *kept = text_to_string(text_of(name));
    map_put(&told, text_of(kept), kept);
    diag_report(SEVERITY_NOTE, &(Place){.file = line.file, .line = line.line},
                "not enforced, since mini makes no such check: -W%s", name);
}

static bool run_diagnostic(Pragma *pragma) {
    const Name *action = take_name(pragma);
    char *option = take_string(pragma);
    bool is_valid = action && warning_take_pragma(name_text(action), option);
    if (is_valid && option && starts_with(option, "-W") && !warning_is_made(option + strlen("-W")))
        explain_idle_name(action, option + strlen("-W"), pragma->range.start);
    free(option);
    note_warning_settings(pragma->range.end);
    return is_valid;
}

static bool run_message(Pragma *pragma) {
    Buffer message = {0};
    take(pragma, TOKEN_LEFT_PAREN);
    for (char *piece; (piece = take_string(pragma)); free(piece))
        put_string(&message, piece);
    if (starts_with(buffer_string(&message), INTRINSICS_MESSAGE))
        unit.knows_intrinsics = true;
    else
        note_in(pragma->range, "#pragma message: %s", buffer_string(&message));
    buffer_free(&message);
    return true;
}

// Strings, or for `optimize` also numbers, with or without brackets round them.
static bool take_options(Pragma *pragma, void (*list)(Strings *, const char *, Location)) {
    if (unit.function) {
        error_in(pragma->range, "this pragma is not allowed inside a function");
        return true;
    }
    take(pragma, TOKEN_LEFT_PAREN);
    while (pragma->token.kind == TOKEN_STRING || pragma->token.kind == TOKEN_NUMBER) {
        char *argument = take_string(pragma);
        if (!argument) {
            argument = text_to_string(token_spelling(&pragma->lexer, pragma->token));
            next_token(pragma);
        }
        list(&unit.pragma_options, argument, pragma->range.start);
        free(argument);
        take(pragma, TOKEN_COMMA);
    }
    take(pragma, TOKEN_RIGHT_PAREN);
    return pragma->token.kind == TOKEN_END;
}

static bool run_optimize(Pragma *pragma) {
    return take_options(pragma, list_optimize_options);
}

static bool run_target(Pragma *pragma) {
    return take_options(pragma, list_target_options);
}

static bool push_options(Pragma *pragma) {
    Strings copy = {0};
    for (size_t i = 0; i < unit.pragma_options.count; i++)
        VECTOR_PUSH(copy, unit.pragma_options.items[i]);
    VECTOR_PUSH(pragma->parser->pushed_options, copy);
    return true;
}

static bool pop_options(Pragma *pragma) {
    if (!pragma->parser->pushed_options.count)
        return false;
    VECTOR_FREE(unit.pragma_options);
    unit.pragma_options = VECTOR_POP(pragma->parser->pushed_options);
    return true;
}

static bool reset_options(Pragma *pragma) {
    (void)pragma;
    unit.pragma_options.count = 0;
    return true;
}

// STDC FENV_ACCESS ON, OFF or DEFAULT. In a block, ON holds for the whole function, which is safe.
static bool run_environment_access(Pragma *pragma) {
    bool is_on = take_word(pragma, "ON");
    if (!unit.function) {
        unit.accesses_environment = is_on;
    } else if (is_on) {
        give_access_to_environment(unit.function->tree.symbol);
        unit.settings = settings_of(unit.function->tree.symbol);
    }
    return is_on || take_word(pragma, "OFF") || take_word(pragma, "DEFAULT");
}

static bool refuse_rounding(Pragma *pragma) {
    if (!take_word(pragma, "FE_DYNAMIC"))
        error_in(pragma->range, "'#pragma STDC FENV_ROUND' is not supported; call fesetround");
    return true;
}

static bool refuse_decimal_constants(Pragma *pragma) {
    if (take_word(pragma, "ON"))
        error_in(pragma->range, "'#pragma STDC FLOAT_CONST_DECIMAL64' is not supported");
    return true;
}

// Contraction is never required, so to forbid it anywhere is to forbid it in the whole file.
static bool run_contraction(Pragma *pragma) {
    options.has_contraction_off |= take_word(pragma, "OFF");
    return true;
}

// It stands for the text of a header, which gcc -fpch-preprocess has left out.
static bool refuse_precompiled_header(Pragma *pragma) {
    error_in(pragma->range, "'#pragma GCC pch_preprocess' is not supported");
    return true;
}

// scalar_storage_order big-endian, little-endian or default. Only the first word counts.
static bool run_byte_order(Pragma *pragma) {
    if (take_word(pragma, "big"))
        unit.is_big_endian = true;
    else if (take_word(pragma, "little"))
        unit.is_big_endian = false;
    else if (take_word(pragma, "default"))
        unit.is_big_endian = options.big_endian_structs;
    else
        return false;
    return true;
}

// Those without a function only tune the code, or were the preprocessor's.
static const struct {
    const char *first, *second;
    bool (*run)(Pragma *pragma);
} known[] = {
    {"GCC", "diagnostic", run_diagnostic},
    {"GCC", "ivdep", NULL},
    {"GCC", "optimize", run_optimize},
    {"GCC", "pch_preprocess", refuse_precompiled_header},
    {"GCC", "pop_options", pop_options},
    {"GCC", "push_options", push_options},
    {"GCC", "reset_options", reset_options},
    {"GCC", "target", run_target},
    {"GCC", "unroll", NULL},
    {"GCC", "visibility", run_visibility},
    {"STDC", "CX_LIMITED_RANGE", NULL},
    {"STDC", "FENV_ACCESS", run_environment_access},
    {"STDC", "FENV_ROUND", refuse_rounding},
    {"STDC", "FLOAT_CONST_DECIMAL64", refuse_decimal_constants},
    {"STDC", "FP_CONTRACT", run_contraction},
    {"message", NULL, run_message},
    {"omp", NULL, run_openmp},
    {"once", NULL, NULL},
    {"pack", NULL, run_pack},
    {"pop_macro", NULL, NULL},
    {"push_macro", NULL, NULL},
    {"redefine_extname", NULL, run_renaming},
    {"scalar_storage_order", NULL, run_byte_order},
    {"weak", NULL, run_weak},
};

static void run_pragma(Parser *parser, Range range) {
    const char *text = parser->lexer.text;
    Pragma pragma = {
        parser,
        {.text = text, .at = text + range.start, .end = text + range.end, .is_peeking = true},
        {0},
        range};
    next_token(&pragma);
    pragma.range.start = MIN(pragma.token.location, range.end);
    const Name *first = take_name(&pragma);
    for (size_t i = 0; first && i < COUNT_OF(known); i++) {
        if (!string_equal(name_text(first), known[i].first) ||
            (known[i].second && !take_word(&pragma, known[i].second)))
            continue;
        // Only these shape a function's own code. The others have had their effect.
        if (parser->is_rereading && known[i].run != run_pack && known[i].run != run_byte_order &&
            known[i].run != run_environment_access && known[i].run != run_openmp)
            return;
        if (known[i].run && !known[i].run(&pragma))
            warning_in(WARNING_PRAGMAS, pragma.range, "this pragma is malformed, and is ignored");
        return;
    }
    warning_in(WARNING_UNKNOWN_PRAGMAS, pragma.range, "this pragma is unknown, and is ignored");
}

void run_pragmas(Parser *parser) {
    for (size_t i = 0; i < parser->lexer.pragmas.count; i++)
        run_pragma(parser, parser->lexer.pragmas.items[i]);
    parser->lexer.pragmas.count = 0;
}

void apply_name_pragma(Parser *parser, const Name *name) {
    Symbol *symbol = name->linked;
    Text key = interned_text(&name->spelling);
    const NamePragma *record = symbol ? map_get(&parser->pending_pragmas, key) : NULL;
    if (!record)
        return;
    map_put(&parser->pending_pragmas, key, NULL);
    if (record->is_weak)
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_WEAK);
    if (record->alias_target) {
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_ALIAS);
        symbol->is_defined = true;
        edit_details(symbol)->target = name_text(record->alias_target);
    }
    if (record->link_name)
        give_asm_name(symbol, name_text(record->link_name));
}

// `#pragma weak new = old` declares `new` if nothing else has.
void finish_name_pragmas(Parser *parser) {
    for (size_t i = 0; i < parser->name_pragmas.count; i++) {
        const NamePragma *record = parser->name_pragmas.items[i];
        if (!record->name->linked && record->alias_target && record->alias_target->linked)
            declare(&(Declaration){.name = record->name,
                                   .location = record->location,
                                   .type = record->alias_target->linked->type,
                                   .properties.storage = STORAGE_EXTERN});
        apply_name_pragma(parser, record->name);
    }
}
