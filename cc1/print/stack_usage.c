// The lines are gcc's: FILE:LINE:COLUMN:NAME, the bytes, and whether that is all, between tabs.
#include "cc1/print/stack_usage.h"

#include "cc1/ir/report.h"
#include "cc1/options.h"
#include "lib/base/output.h"

static Buffer lines;

void list_stack_usage(const MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    Place place = origin_place(ir_origins, function->location, function->location + 1);
    put_format(&lines, "%s:%u:%u:%s\t%lu\t%s\n", place.file, place.line, place.column,
               function->symbol->name, machine->stack_size,
               machine->moves_stack_pointer ? "dynamic" : "static");
}

void write_stack_usage(void) {
    const char *path = options.stack_usage_file ? options.stack_usage_file : beside_output(".su");
    Output *output = output_open(path, OUTPUT_PLAIN);
    put_string(&output->buffer, buffer_string(&lines));
    output_close(output);
}
