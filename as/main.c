// mini-as turns assembly text into an ELF object file. The text is read once: each statement
// appends bytes to a section, and whatever depends on an address that is not known yet is put off
// until the end. man/internals/as.md is a tour.
#include "as/assembler.h"
#include "as/object/mapping.h"
#include "as/object/passes.h"
#include "as/statement/statement.h"
#include "lib/base/heap.h"
#include "lib/diag/program.h"

static void stop_after_errors(void) {
    if (diag_error_count)
        program_exit();
}

int main(int argc, char **argv) {
    heap_use_huge_pages();
    program_start("mini-as", &argc, &argv);
    static Assembler assembler;
    Assembler *as = &assembler;
    options_parse(as, argc, argv);
    symbols_start(as);
    sections_start(as);

    assemble_inputs(as); // text becomes bytes, labels and fixups
    frames_check_closed(as);
    stop_after_errors();

    lay_out(as); // every jump gets its size, and so every label its address
    symbols_settle(as);
    stop_after_errors();

    frames_generate(as); // tables of those addresses: .eh_frame and .debug_line
    lines_generate(as);
    sections_join_fragments(as);
    mapping_settle(as);
    fixups_apply(as); // each hole is filled, or becomes a relocation for the linker
    stop_after_errors();

    listing_write(as);
    object_write(as);
    program_exit();
}
