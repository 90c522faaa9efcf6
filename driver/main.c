// mini-cc, the driver. It compiles nothing itself: it works out which commands would turn its
// inputs into the output that was asked for, and runs them.
//
//     x.c --mini-cpp--> x.i --mini-cc1--> x.s --mini-as--> x.o --mini-ld--> a.out
#include "driver/checks.h"
#include "driver/guard.h"
#include "driver/options.h"
#include "driver/query.h"
#include "driver/run.h"
#include "driver/warning_options.h"
#include "lib/base/process.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

static bool has_inputs(const Request *request) {
    for (size_t i = 0; i < request->inputs.count; i++)
        if (request->inputs.items[i].language != LANGUAGE_LINK_OPTION)
            return true;
    return request->last_stage == STAGE_LD && request_has(request, SWITCH_LINK_WITHOUT_FILES);
}

static void stop_after_errors(void) {
    if (diag_error_count)
        program_exit();
}

int main(int argc, char **argv) {
    program_start("mini-cc", &argc, &argv);
    Request request = read_options(argv);
    stop_after_errors();

    if (request.query) {
        answer_query(&request);
        program_exit();
    }
    if (!has_inputs(&request) && request_has(&request, SWITCH_VERBOSE | SWITCH_DRY_RUN)) {
        describe_configuration(&request);
        program_exit();
    }

    refuse_missing_checks(&request);
    guard_request(&request);
    report_idle_warning_options(&request);
    stop_after_errors();
    if (!has_inputs(&request))
        fatal("no input files");

    process_hold_signals();
    Plan plan = make_plan(&request);
    stop_after_errors();
    return run_plan(&request, &plan);
}
