// The reports -u and -A, of the tables that only some processors have. x86 has none.
#include "binutils/readelf/machines.h"
#include "binutils/readelf/reports.h"
#include "lib/diag/diag.h"

static void warn_of_undecoded(const Object *object, uint32_t type) {
    const Section *section = object_section_of_type(object, type);
    if (section)
        report_warning("%s: %s is particular to its processor, and is not decoded", object->name,
                       section->name);
}

void print_unwind(const Subject *subject) {
    unsigned machine = subject->object->header.e_machine;
    if (machine_of(machine)->has_only_eh_frame) {
        put_string(subject->out, "No processor specific unwind information to decode\n");
        return;
    }
    put_string(subject->out, "\nThe decoding of unwind sections for machine type ");
    put_machine_name(subject->out, machine);
    put_string(subject->out, " is not currently supported.\n");
}

void print_architecture(const Subject *subject) {
    enum { SECTION_MIPS_ABI_FLAGS = 0x7000002a };
    const Object *object = subject->object;
    warn_of_undecoded(object, SHT_GNU_ATTRIBUTES);
    if (object->header.e_machine == EM_ARM || object->header.e_machine == EM_RISCV)
        warn_of_undecoded(object, SHT_ARM_ATTRIBUTES); // RISC-V uses the same number
    else if (object->header.e_machine == EM_MIPS)
        warn_of_undecoded(object, SECTION_MIPS_ABI_FLAGS);
}
