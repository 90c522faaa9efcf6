// A plan has a job for each input, then the link, and says how many of the jobs may run at once.
#include "driver/plan.h"

#include "driver/link.h"
#include "driver/processors.h"
#include "lib/diag/diag.h"

static bool has_option(const Request *request, Stage stage, const char *prefix) {
    for (size_t i = 0; i < request->options[stage].count; i++)
        if (starts_with(request->options[stage].items[i], prefix))
            return true;
    return false;
}

// Whether the jobs all write to one place, where they would mix if they ran together: standard
// output, a listing, or one file of dependencies.
static bool jobs_share_output(const Request *request) {
    return request->last_stage == STAGE_CPP || has_option(request, STAGE_CC1, "-fdump-") ||
           has_option(request, STAGE_AS, "-a") || has_option(request, STAGE_AS, "--encoding") ||
           request_has(request, SWITCH_DEPENDENCY_FILE) ||
           (request_has(request, SWITCH_DEPENDENCIES) && request->output);
}

static size_t choose_width(const Request *request, size_t source_count) {
    if (source_count < 2 || jobs_share_output(request) ||
        request_has(request, SWITCH_VERBOSE | SWITCH_DRY_RUN) || is_under_parallel_make())
        return 1;
    return count_processors();
}

static bool needs_link(const Request *request) {
    if (request->last_stage != STAGE_LD)
        return false;
    for (size_t i = 0; i < request->inputs.count; i++)
        if (request->inputs.items[i].language != LANGUAGE_HEADER)
            return true;
    return false;
}

Plan make_plan(const Request *request) {
    size_t source_count = 0;
    for (size_t i = 0; i < request->inputs.count; i++)
        source_count += job_is_needed(request, request->inputs.items[i].language);
    if (request->output && source_count > 1 && request->last_stage != STAGE_LD &&
        !request_has(request, SWITCH_SYNTAX_ONLY))
        fatal("-o names one file, but -c, -S and -E make one for each of the %zu inputs",
              source_count);

    Plan plan = {.width = choose_width(request, source_count)};
    Planner planner = {request, .forces_colour = plan.width > 1 && diag_uses_colour()};
    for (Stage stage = STAGE_CPP; stage < STAGE_LD; stage++)
        planner.tools[stage] = locate_tool(request, stage_names[stage]);
    for (size_t i = 0; i < request->inputs.count; i++)
        VECTOR_PUSH(plan.jobs, plan_job(&planner, request->inputs.items[i]));
    if (needs_link(request)) {
        plan.link = plan_link(request, plan.jobs.items);
        plan.lto = plan_lto(&planner, &plan.link);
    }
    map_free(&planner.outputs);
    return plan;
}
