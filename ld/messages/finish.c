// The end of a pass, where its messages are printed, and where a link that has failed stops.
#include "ld/messages/messages.h"

#include "ld/messages/site.h"
#include "ld/report.h"
#include "lib/diag/program.h"

static void print_message(const Link *link, const Message *message) {
    if (message->section) {
        Site site = find_site(link, message->section, message->offset);
        diag_report(message->severity, &site.place, "%s: %s", site.words, message->text);
    } else {
        diag_report(message->severity, NULL, "%s %s", message->file->name, message->text);
    }
}

// Returns whether there were any.
static bool print_messages(const Link *link) {
    Messages messages = take_messages();
    size_t shown[SEVERITY_ERROR + 1] = {0}, left_out = 0;
    for (size_t i = 0; i < messages.count; i++) {
        if (shown[messages.items[i].severity]++ < MOST_MESSAGES)
            print_message(link, &messages.items[i]);
        else
            left_out++;
    }
    if (left_out)
        report_note("%zu more messages are not shown", left_out);
    return messages.count > 0;
}

static void stop_if_failed(const Link *link) {
    if (diag_warning_count && link->options.fatal_warnings && !diag_error_count)
        report_error("warnings are errors under --fatal-warnings");
    if (diag_error_count)
        program_exit();
}

void finish_pass(const Link *link) {
    print_messages(link);
    stop_if_failed(link);
}

void stop_if_refused(const Link *link) {
    if (print_messages(link))
        stop_if_failed(link);
}
