// The sizes are judged at the end of the file, because until then the settings of warnings belong
// to the front end, which may be on another thread.
#include "cc1/print/stack_usage.h"

#include "cc1/ir/report.h"
#include "cc1/sema/messages/report.h"
#include "lib/base/output.h"

typedef struct Usage {
    const char *name;
    uint64_t locals_size, stack_size;
    Location location;
    bool grows;
} Usage;

static VECTOR(Usage) usages;

void note_stack_usage(const MachineFunction *machine) {
    if (options.link_jobs) // the options and pragmas for warnings are gone by then
        return;
    VECTOR_PUSH(usages,
                (Usage){machine->ir->symbol->name, machine->locals_size, machine->stack_size,
                        machine->ir->location, machine->moves_stack_pointer});
}

static void check_usage(const Usage *usage) {
    uint64_t frame_limit = warning_limit_at(WARNING_FRAME_LARGER_THAN, usage->location);
    uint64_t stack_limit = warning_limit_at(WARNING_STACK_USAGE, usage->location);
    if (usage->locals_size > frame_limit)
        warning_at(WARNING_FRAME_LARGER_THAN, usage->location,
                   "the frame of '%s' takes %lu bytes, which is more than %lu", usage->name,
                   usage->locals_size, frame_limit);
    if (usage->stack_size > stack_limit)
        warning_at(WARNING_STACK_USAGE, usage->location,
                   "'%s' uses %lu bytes of stack, which is more than %lu", usage->name,
                   usage->stack_size, stack_limit);
    else if (usage->grows && stack_limit != UINT64_MAX)
        warning_at(WARNING_STACK_USAGE, usage->location,
                   "the stack that '%s' uses grows at run time, so it may be more than %lu bytes",
                   usage->name, stack_limit);
}

// The lines are gcc's: FILE:LINE:COLUMN:NAME, the bytes, and whether that is all, between tabs.
static void write_list(void) {
    const char *path = options.stack_usage_file ? options.stack_usage_file : beside_output(".su");
    Output *output = output_open(path, OUTPUT_PLAIN);
    for (size_t i = 0; i < usages.count; i++) {
        const Usage *usage = &usages.items[i];
        Place place = origin_place(ir_origins, usage->location, usage->location + 1);
        put_format(&output->buffer, "%s:%u:%u:%s\t%lu\t%s\n", place.file, place.line, place.column,
                   usage->name, usage->stack_size, usage->grows ? "dynamic" : "static");
    }
    output_close(output);
}

void report_stack_usage(void) {
    for (size_t i = 0; i < usages.count; i++)
        check_usage(&usages.items[i]);
    if (options.lists_stack_usage && !diag_error_count)
        write_list();
    usages.count = 0;
}
