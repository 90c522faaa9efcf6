// The reports that readelf can make, in the order in which they appear.
#pragma once

#include "binutils/common/files/input.h"
#include "binutils/readelf/subject.h"

void print_archive_index(const Input *input);       // -c
void print_file_header(const Subject *subject);     // -h
void print_section_headers(const Subject *subject); // -S, -t
void print_groups(Subject *subject);                // -g
void print_segments(const Subject *subject);        // -l
void print_dynamic_section(const Subject *subject); // -d
void print_relocations(Subject *subject);           // -r
void print_unwind(const Subject *subject);          // -u
void print_symbols(Subject *subject);               // -s, --dyn-syms
void print_histograms(const Subject *subject);      // -I
void print_versions(Subject *subject);              // -V
void print_dumps(Subject *subject);                 // -x, -R, -p
void print_notes(Subject *subject);                 // -n
void print_architecture(const Subject *subject);    // -A

// A member as both the index and the heading of its reports name it: "libx.a(x.o)", or with square
// brackets if the archive is thin.
void put_member_name(Buffer *out, const Input *input, Text member);

// The type as both -h and -l show it: "DYN (Shared object file)".
void put_file_type(const Subject *subject);
