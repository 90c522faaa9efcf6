// Running chosen passes on IR that is written as text, so that each can be tried by itself.
#include "cc1/ir/parse.h"
#include "cc1/ir/print.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/optimize.h"
#include "cc1/opt/pipeline.h"
#include "lib/diag/diag.h"

void optimize_text(Buffer *out, Text text, const char *pass_names) {
    IrFunctions functions = ir_parse(options.input, text);
    Arena scratch = {0};
    for (size_t i = 0; i < functions.count; i++) {
        IrFunction *function = functions.items[i];
        summarize(function, &scratch);
        for (const char *at = pass_names; *at; at += *at == ',') {
            Text name = {at, strcspn(at, ",")};
            if (!run_named_pass(function, &scratch, name))
                fatal("there is no pass called '%.*s'", TEXT_ARGUMENTS(name));
            at += name.length;
        }
        summarize(function, &scratch);
        put_string(out, i ? "\n" : "");
        ir_print_function(out, function);
    }
    arena_release(&scratch);
    VECTOR_FREE(functions);
}
