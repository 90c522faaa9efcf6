// The passes that main runs, in order. Each is described where it is defined. Those that make the
// linker's own sections are in synthetic/synthetic.h.
#pragma once

#include "ld/link.h"

void allocate_common_symbols(Link *link);    // define.c
void apply_constraints(Link *link);          // rules.c
void define_script_symbols(Link *link);      // define.c
void choose_entry(Link *link);               // entry.c
void match_rules(Link *link);                // rules.c
void convert_old_function_lists(Link *link); // constructors.c
void decide_exports(Link *link);             // export.c
void read_frames(Link *link);                // frames.c
void collect_garbage(Link *link);            // collect.c
void place_sections(Link *link);             // place.c
void define_boundaries(Link *link);          // boundaries.c
void merge_constants(Link *link);            // merge.c
void trim_frames(Link *link);                // frames.c
void classify_script_symbols(Link *link);    // layout.c
void scan_relocations(Link *link);           // scan.c
void assign_addresses(Link *link);           // layout.c
void fix_symbol_addresses(Link *link);       // symbol_addresses.c
void lay_out_file(Link *link);               // file.c
void fill_image(Link *link);                 // write.c
void write_output(Link *link);               // write.c
