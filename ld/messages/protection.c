// Warnings, given on request, that the output has memory which can be both written and run.
#include "ld/messages/messages.h"
#include "lib/diag/diag.h"

static Severity severity_of(Alarm alarm) {
    return alarm.is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
}

// Asking for errors asks for the check too.
static bool is_on(Alarm alarm) {
    return !alarm.is_silenced && (alarm.is_asked || alarm.is_error);
}

static void check_stack(const Link *link) {
    const Options *options = &link->options;
    Severity severity = severity_of(options->stack_alarm);
    if (options->stack == STACK_EXECUTABLE && !options->trusts_stack_option)
        diag_report(severity, NULL, "-z execstack makes the stack executable");
    for (size_t i = 0; i < link->objects.count && options->stack == STACK_AS_OBJECTS_ASK; i++)
        if (link->objects.items[i]->wants_executable_stack)
            diag_report(severity, NULL, "%s asks for an executable stack, in its .note.GNU-stack",
                        link->objects.items[i]->name);
}

static void check_segments(const Link *link) {
    for (size_t i = 0; i < link->segments.count; i++) {
        const Segment *segment = &link->segments.items[i];
        if (segment->type == PT_LOAD && segment->first && segment->flags & PF_W &&
            segment->flags & PF_X)
            diag_report(severity_of(link->options.segment_alarm), NULL,
                        "the segment that holds %s is both writable and executable",
                        segment->first->name);
    }
}

void check_writable_code(const Link *link) {
    if (is_on(link->options.stack_alarm))
        check_stack(link);
    if (is_on(link->options.segment_alarm))
        check_segments(link);
    finish_pass(link);
}
