#include "lib/dwarf/frames.h"
#include "lib/dwarf/lines.h"
#include "tests/unit/unit.h"

#define BYTES(literal) ((Text){literal, sizeof(literal) - 1})

// A header of version 3 that lists one file, and the program from the top of lines.h.
static const char line_table[] = "\x34\0\0\0\3\0\x1b\0\0\0\1\1\xfb\x0e\x0d"
                                 "\0\1\1\1\1\0\0\0\1\0\0\1"
                                 "\0ab.c\0\0\0\0\0"
                                 "\0\x09\2\x30\x11\0\0\0\0\0\0\x14\x4b\x76\2\2\0\1\1";

// A CIE, an FDE for 0x20 bytes that lie 0x100 after its own field, and the end.
static const char frames[] = "\x10\0\0\0\0\0\0\0\1zR\0\1\x78\x10\1\x1b\0\0\0"
                             "\x10\0\0\0\x18\0\0\0\0\1\0\0\x20\0\0\0\0\0\0\0"
                             "\0\0\0\0";

UNIT_TEST(a_read_past_the_end_gives_zero_and_marks_the_input) {
    DwarfInput input = {.is_big_endian = true};
    Reader reader = reader_over(&input, BYTES("\1\2\x7e\x80"));
    ck_assert_uint_eq(read_fixed(&reader, 2), 0x102);
    ck_assert_int_eq(read_sleb(&reader), -2);
    ck_assert(!input.is_damaged);
    ck_assert_uint_eq(read_uleb(&reader), 0);
    ck_assert(input.is_damaged && !has_more(&reader));
}

UNIT_TEST(a_line_program_makes_its_rows) {
    static const LineRow expected[] = {{0x1130, .line = 3},
                                       {0x1134, .line = 4},
                                       {0x113b, .line = 6},
                                       {0x113d, .line = 6, .ends_sequence = true}};
    DwarfInput input = {0};
    Reader reader = reader_over(&input, BYTES(line_table));
    LineHeader header;
    LineRows rows = {0};
    ck_assert(line_header_read(&header, &reader, NULL));
    ck_assert_str_eq(header.files.items[1].name, "ab.c");
    read_line_rows(&rows, &header);
    ck_assert_uint_eq(rows.count, COUNT_OF(expected));
    for (size_t i = 0; i < rows.count; i++) {
        ck_assert_uint_eq(rows.items[i].address, expected[i].address);
        ck_assert_uint_eq(rows.items[i].line, expected[i].line);
        ck_assert(rows.items[i].ends_sequence == expected[i].ends_sequence);
    }
    VECTOR_FREE(rows);
    line_header_free(&header);
}

UNIT_TEST(an_fde_is_read_through_its_cie) {
    DwarfInput input = {0};
    FrameSection section = {reader_over(&input, BYTES(frames)), 0x2000, 8, true};
    FrameRecord record;
    ck_assert(frame_record_at(&section, 0x14, &record) && !record.is_cie);
    Fde fde = read_fde(&section, &record);
    ck_assert_uint_eq(fde.start, 0x2000 + 0x1c + 0x100);
    ck_assert_uint_eq(fde.size, 0x20);
    ck_assert_int_eq(fde.cie.data_factor, -8);
    ck_assert(frame_record_at(&section, record.end, &record) && !record.length);
}

UNIT_TEST(the_short_cut_for_frame_records_changes_no_answer) {
    for (size_t size = 0; size < sizeof frames; size++) {
        for (uint64_t offset = 0; offset <= sizeof frames; offset++) {
            DwarfInput input = {0};
            FrameSection section = {reader_over(&input, (Text){frames, size}), 0, 8, true};
            FrameRecord quick, plain;
            bool fits = frame_record_at(&section, offset, &quick);
            ck_assert(fits == read_frame_record(&section, offset, &plain));
            ck_assert(!fits || (quick.end == plain.end && quick.is_cie == plain.is_cie &&
                                quick.cie_offset == plain.cie_offset));
        }
    }
}
