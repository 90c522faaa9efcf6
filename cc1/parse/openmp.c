// #pragma omp. Most of OpenMP shares work among threads, which we cannot do: -fopenmp refuses those
// directives, and -fopenmp-simd passes over them, as gcc's does.
//
// The SIMD directives only promise that several turns of a loop *may* run at once, so one turn at a
// time is always right. Their clauses `reduction`, `linear` and `lastprivate` describe what such a
// plain loop leaves in a variable. Only `private` asks for more, since the loop must leave that
// variable alone:
//
//     #pragma omp simd private(t)
//     for (i = 0; i < n; i++) t = a[i], b[i] = t * t;
//
// gets a `t` of its own, as if the `for` had declared one.
#include "cc1/parse/block.h"
#include "cc1/parse/pragma.h"

static void refuse_directive(const Pragma *pragma, const char *prefix, const Name *name) {
    if (options.openmp)
        error_in(pragma->range,
                 "'#pragma omp %s%s' is not supported; mini has only OpenMP's SIMD directives",
                 prefix, name_text(name));
}

// private-list = "(" name ("," name)* ")"
static bool take_private_list(Pragma *pragma) {
    if (!take(pragma, TOKEN_LEFT_PAREN))
        return false;
    do {
        Name *name = take_name(pragma);
        if (!name)
            return false;
        VECTOR_PUSH(pragma->parser->private_names, name);
    } while (take(pragma, TOKEN_COMMA));
    return take(pragma, TOKEN_RIGHT_PAREN);
}

// The clauses of a loop. `simd` may be still to come, as in `parallel for simd`.
static void take_loop_clauses(Pragma *pragma, bool is_simd) {
    Parser *parser = pragma->parser;
    parser->private_names.count = 0;
    parser->simd_start = here(parser);
    for (unsigned depth = 0; pragma->token.kind != TOKEN_END;) {
        if (!depth && take_word(pragma, "simd")) {
            is_simd = true;
        } else if (!depth && is_simd && take_word(pragma, "private")) {
            if (!take_private_list(pragma))
                error_in(pragma->range, "'private' needs a list of variables in parentheses");
        } else {
            depth += pragma->token.kind == TOKEN_LEFT_PAREN;
            depth -= depth && pragma->token.kind == TOKEN_RIGHT_PAREN;
            next_token(pragma);
        }
    }
    // Outside a function, it may be in a body that was skipped for now.
    if (is_simd && unit.function && !at(parser, TOKEN_FOR) && !parser->is_stopped)
        error_in(pragma->range, "'#pragma omp simd' must stand before a 'for' statement");
}

static bool run_declare(Pragma *pragma) {
    if (take_word(pragma, "simd")) {
        pragma->parser->declares_simd = true;
        return true;
    }
    if (take_word(pragma, "reduction"))
        return true;
    const Name *name = take_name(pragma);
    if (name)
        refuse_directive(pragma, "declare ", name);
    return name;
}

bool run_openmp(Pragma *pragma) {
    if (!options.openmp && !options.openmp_simd) {
        warning_in(WARNING_UNKNOWN_PRAGMAS, pragma->range,
                   "this pragma is ignored without -fopenmp or -fopenmp-simd");
        return true;
    }
    if (take_word(pragma, "declare"))
        return run_declare(pragma);
    const Name *name = take_name(pragma);
    if (!name)
        return false;
    const char *word = name_text(name);
    if (string_equal(word, "scan"))
        return true;
    if (string_equal(word, "ordered")) {
        if (!take_word(pragma, "simd") || pragma->token.kind != TOKEN_END)
            refuse_directive(pragma, "", name);
    } else if (string_equal(word, "simd") || !options.openmp) {
        take_loop_clauses(pragma, string_equal(word, "simd"));
    } else {
        refuse_directive(pragma, "", name);
    }
    return true;
}

static void declare_private_copy(Name *name, Location location, StmtList *list) {
    Symbol *original = name->ordinary ? name->ordinary->symbol : NULL;
    if (!original || !is_object_kind(original->kind) || !original->type->is_complete) {
        error_at(location, "'%s' is not a variable that this loop can make private",
                 name_text(name));
        return;
    }
    Symbol *copy = new_symbol(SYMBOL_LOCAL, name, original->type, location);
    copy->alignment = original->alignment;
    copy->attributes = ATTRIBUTE_BIT(ATTRIBUTE_UNUSED);
    copy->is_defined = true;
    original->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_UNUSED); // the clause has mentioned it
    bind_symbol(copy);
    append_symbol(&unit.locals, copy);
    append_stmt(list, build_local_declaration(copy, NULL));
}

void declare_private_copies(const Parser *parser, const Name *only, StmtList *list) {
    for (size_t i = 0; i < parser->private_names.count; i++) {
        Name *name = parser->private_names.items[i];
        if ((!only || name == only) && !is_in_this_scope(name->ordinary))
            declare_private_copy(name, parser->simd_start, list);
    }
}

// For `declare simd`, gcc also compiles the function on whole vectors, under names such as
// _ZGVbN2v_f, and its vectorised loops call those. Ours never do.
void check_vector_variants(const Symbol *function) {
    if (function->is_declared_simd && function->is_defined && function->linkage == LINKAGE_EXTERNAL)
        warning_at(WARNING_OPENMP_SIMD, function->location,
                   "'%s' gets no vector variants, so a caller that gcc vectorizes will not link",
                   name_text(function->name));
}
