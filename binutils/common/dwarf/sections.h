// A printer for each kind of debugging section. Each is given a reader of the whole of it.
#pragma once

#include "binutils/common/dwarf/file.h"

typedef void SectionPrinter(Reader reader, const Section *section);

SectionPrinter print_abbreviations, print_entries;
SectionPrinter print_line_programs, print_frames, print_macros, print_old_macros;
SectionPrinter print_location_lists, print_range_lists, print_old_range_lists;
SectionPrinter print_address_ranges, print_public_names, print_debug_strings;
SectionPrinter print_string_offsets, print_address_table, print_debug_link;
