// The report -c: which member of an archive defines each symbol.
#include "binutils/readelf/reports.h"
#include "lib/diag/diag.h"

void put_member_name(Buffer *out, const Input *input, Text member) {
    put_name(out, input->path);
    put_char(out, input->archive->is_thin ? '[' : '(');
    put_name_text(out, member);
    put_char(out, input->archive->is_thin ? ']' : ')');
}

void print_archive_index(const Input *input) {
    Buffer *out = standard_output();
    const Archive *archive = input->archive;
    if (!archive->has_index) {
        report_error("%s has no index; add one with ranlib", input->name);
        return;
    }
    const char *index = archive->symbol_offsets - archive->offset_size;
    const struct ar_hdr *header = (const struct ar_hdr *)index - 1;
    put_string(out, "Index of archive ");
    put_name(out, input->path);
    put_format(out, ": (%zu entries, 0x%lx bytes in the symbol table)\n", archive->symbol_count,
               align_up(strtoul(header->ar_size, NULL, 10), 2) - (archive->symbol_names - index));
    uint64_t previous = 0;
    for (ArchiveSymbol symbol = {0}; archive_next_symbol(archive, &symbol);
         previous = symbol.member_offset) {
        ArchiveMember member;
        const char *problem = archive_member_at(archive, symbol.member_offset, &member);
        if (problem) {
            report_error("%s: %s", input->name, problem);
            return;
        }
        if (symbol.member_offset != previous) {
            put_string(out, "Contents of binary ");
            put_member_name(out, input, member.name);
            put_format(out, " at offset 0x%" PRIx64 "\n", symbol.member_offset);
        }
        put_char(out, '\t');
        put_name_text(out, symbol.name);
        put_char(out, '\n');
    }
}
