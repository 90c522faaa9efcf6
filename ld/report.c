#include "ld/report.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Messages held;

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

Messages take_messages(void) {
    Messages messages = held;
    held = (Messages){0};
    VECTOR_SORT(messages, compare_messages);
    return messages;
}
