// #pragma GCC target changes the instruction set of what follows, so macros such as __AVX2__ must
// change with it. The compiler reads these pragmas too, and reports their mistakes.
#include "cpp/target_pragma.h"

#include "cpp/directive.h"
#include "cpp/macro.h"

static void undefine(void *context, const char *name, int value) {
    (void)value;
    name_of(context, text_of(name))->macro = NULL;
}

static void define(void *context, const char *spelling, int value) {
    Preprocessor *pp = context;
    Buffer digits = {0};
    put_signed(&digits, value);
    define_as_number(pp, name_of(pp, text_of(spelling)), buffer_string(&digits));
    buffer_free(&digits);
}

static void change_features(Preprocessor *pp, FeatureChoices features) {
    const Processor *processor = processor_of(pp->options->target);
    if (!pp->options->omits_target_macros) {
        processor->visit_macros(&pp->features, undefine, pp);
        processor->visit_macros(&features, define, pp);
    }
    pp->features = features;
}

void run_target(Preprocessor *pp, Token name, const Token *operands) {
    (void)name;
    FeatureChoices features = pp->features;
    Buffer option = {0};
    for (; operands->kind != TOKEN_END; operands++) {
        const char *words = operands->kind == TOKEN_STRING ? string_contents(*operands) : "";
        while (*(words += strspn(words, ", "))) {
            size_t length = strcspn(words, ", ");
            option.length = 0;
            put_string(&option, "-m");
            put_bytes(&option, words, length);
            processor_of(pp->options->target)->take_option(&features, buffer_string(&option));
            words += length;
        }
    }
    buffer_free(&option);
    change_features(pp, features);
}

void run_option_stack(Preprocessor *pp, Token name, const Token *operands) {
    (void)operands;
    if (token_is(name, "push_options"))
        VECTOR_PUSH(pp->pushed_features, pp->features);
    else if (token_is(name, "reset_options"))
        change_features(pp, pp->options->features);
    else if (pp->pushed_features.count)
        change_features(pp, VECTOR_POP(pp->pushed_features));
}
