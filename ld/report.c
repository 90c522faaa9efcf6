#include "ld/report.h"

#include "ld/explain/site.h"
#include "lib/diag/program.h"

#include <libiberty/demangle.h>
#include <pthread.h>

typedef struct Message {
    Severity severity;
    const InputFile *file;
    const InputSection *section; // NULL if it is about the file as a whole
    uint64_t offset;
    size_t serial; // one thread handles a file, so this orders that file's messages
    char *text;
} Message;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Message) held;

static void hold(Message message, const char *format, va_list arguments) {
    Buffer text = {0};
    put_format_list(&text, format, arguments);
    message.text = buffer_string(&text);
    pthread_mutex_lock(&lock);
    message.serial = held.count;
    VECTOR_PUSH(held, message);
    pthread_mutex_unlock(&lock);
}

bool refuse(const InputFile *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!file->is_probe)
        hold((Message){.severity = SEVERITY_ERROR, .file = file}, format, arguments);
    va_end(arguments);
    return false;
}

bool damaged(const InputFile *file, const char *fault) {
    return refuse(file, "is damaged or cut short: %s", fault);
}

void defer(Severity severity, const InputSection *section, uint64_t offset, const char *format,
           ...) {
    va_list arguments;
    va_start(arguments, format);
    hold((Message){severity, section->file, section, offset, 0, NULL}, format, arguments);
    va_end(arguments);
}

static int compare_messages(const void *left, const void *right) {
    const Message *a = left, *b = right;
    if (a->file->order != b->file->order)
        return a->file->order < b->file->order ? -1 : 1;
    return a->serial < b->serial ? -1 : 1;
}

static void print_message(const Link *link, const Message *message) {
    if (message->section) {
        Site site = find_site(link, message->section, message->offset);
        diag_report(message->severity, &site.place, "%s: %s", site.words, message->text);
    } else {
        diag_report(message->severity, NULL, "%s %s", message->file->name, message->text);
    }
}

void finish_pass(const Link *link) {
    VECTOR_SORT(held, compare_messages);
    size_t shown[SEVERITY_ERROR + 1] = {0}, left_out = 0;
    for (size_t i = 0; i < held.count; i++) {
        if (shown[held.items[i].severity]++ < MOST_MESSAGES)
            print_message(link, &held.items[i]);
        else
            left_out++;
    }
    if (left_out)
        report_note("%zu more messages are not shown", left_out);
    held.count = 0;
    if (diag_warning_count && link->options.fatal_warnings && !diag_error_count)
        report_error("warnings are errors under --fatal-warnings");
    if (diag_error_count)
        program_exit();
}

void stop_if_refused(const Link *link) {
    if (held.count)
        finish_pass(link);
}

char *demangle(Text name) {
    if (name.length < 2 || memcmp(name.bytes, "_Z", 2) != 0)
        return NULL;
    char *mangled = text_to_string(name);
    char *plain = cplus_demangle_v3(mangled, DMGL_PARAMS | DMGL_ANSI);
    free(mangled);
    return plain;
}

const char *show_name(const Link *link, Text name) {
    const char *plain = link->options.no_demangle ? NULL : demangle(name);
    return plain ? plain : text_to_string(name);
}

const char *show_symbol(const Link *link, const Symbol *symbol) {
    if (symbol->type == STT_SECTION && symbol->section)
        return symbol->section->name;
    return show_name(link, symbol_name(symbol));
}
