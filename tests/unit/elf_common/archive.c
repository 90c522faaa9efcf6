#include "lib/elf/archive.h"
#include "lib/base/buffer.h"
#include "lib/base/memory.h"
#include "tests/unit/unit.h"

#define TEXT(literal) ((Text){literal, sizeof(literal) - 1})

static void put_member(Buffer *out, const char *name, Text contents) {
    put_format(out, "%-16s%-12d%-6d%-6d%-8s%-10zu`\n", name, 99, 1, 2, "644", contents.length);
    put_text(out, contents);
    put_repeated(out, '\n', contents.length % 2);
}

enum { FIRST_MEMBER = 0xac };

static Buffer sample(void) {
    Buffer out = {0};
    put_string(&out, ARMAG);
    put_member(&out, "/", TEXT("\0\0\0\2\0\0\0\xac\0\0\0\xacone\0two\0"));
    put_member(&out, "//", TEXT("a-name-that-is-long.o/\n"));
    put_member(&out, "/0", TEXT("odd"));
    put_member(&out, "short.o/", TEXT("even"));
    put_member(&out, "#1/8", TEXT("bsd.o\0\0\0body"));
    return out;
}

UNIT_TEST(members_have_their_names_and_contents) {
    static const char *const expected[][2] = {
        {"a-name-that-is-long.o", "odd"}, {"short.o", "even"}, {"bsd.o", "body"}};
    Buffer file = sample();
    Archive archive;
    ck_assert_ptr_null(archive_open(&archive, file.bytes, file.length));
    ArchiveMember member = {.next_offset = archive.first_member};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_ptr_null(archive_member_at(&archive, member.next_offset, &member));
        ck_assert(text_is(member.name, expected[i][0]));
        ck_assert(text_is((Text){member.bytes, member.size}, expected[i][1]));
        ck_assert_uint_eq(archive_member_stamp(&member).mode, 0644);
    }
    ck_assert_uint_eq(member.next_offset, file.length);
    buffer_free(&file);
}

UNIT_TEST(the_index_names_each_symbols_member) {
    Buffer file = sample();
    Archive archive;
    ck_assert_ptr_null(archive_open(&archive, file.bytes, file.length));
    ArchiveSymbol symbol = {0};
    ck_assert(archive_next_symbol(&archive, &symbol) && text_is(symbol.name, "one"));
    ck_assert(archive_next_symbol(&archive, &symbol) && text_is(symbol.name, "two"));
    ck_assert_uint_eq(symbol.member_offset, FIRST_MEMBER);
    ck_assert_uint_eq(archive.first_member, FIRST_MEMBER);
    ck_assert(!archive_next_symbol(&archive, &symbol));
    buffer_free(&file);
}

static void check_inside(const Archive *archive, const char *bytes, size_t size) {
    ck_assert(range_fits(bytes - archive->bytes, size, archive->size));
}

UNIT_TEST(nothing_from_a_damaged_archive_points_outside_it) {
    Buffer file = sample();
    uint64_t state = 1;
    for (int round = 0; round < 3000; round++) {
        size_t size = round % 4 ? file.length : 1 + unit_random(&state) % file.length;
        char *bytes = memcpy(allocate(size), file.bytes, size);
        for (int i = 0; i < 3; i++)
            bytes[unit_random(&state) % size] = "0129 /\n\xff"[unit_random(&state) % 9];
        Archive archive;
        const char *problem = archive_open(&archive, bytes, size);
        for (ArchiveSymbol symbol = {0}; !problem && archive_next_symbol(&archive, &symbol);)
            check_inside(&archive, symbol.name.bytes, symbol.name.length + 1);
        ArchiveMember member = {.next_offset = archive.first_member};
        while (!problem && !archive_member_at(&archive, member.next_offset, &member)) {
            check_inside(&archive, member.name.bytes, member.name.length);
            check_inside(&archive, member.bytes, member.size);
        }
        free(bytes);
    }
    buffer_free(&file);
}
