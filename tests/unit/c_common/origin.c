#include "lib/c/origin.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *text;
static Origins *origins;

static uint32_t offset_of(const char *part) {
    return strstr(text, part) - text;
}

static Place place_of(const char *part) {
    return origin_place(origins, offset_of(part), offset_of(part) + strlen(part));
}

UNIT_TEST(markers_give_files_and_lines) {
    text = "one\n# 1 \"a.c\"\n\n# 7 \"s\\\"ys.h\" 1 3\n#pragma x\ntwo\n# 3 \"a.c\" 2\n  three";
    origins = origins_create("a.i", text_of(text));
    ck_assert_str_eq(origin_line(origins, 0).file, "a.i");
    SourceLine two = origin_line(origins, offset_of("two"));
    ck_assert_str_eq(two.file, "s\"ys.h");
    ck_assert(two.line == 8 && two.in_system_header);
    Place three = place_of("three");
    ck_assert(three.line == 3 && three.column == 3 && three.width == 5);
    ck_assert(!origin_line(origins, offset_of("three")).in_system_header);
}

UNIT_TEST(notes_give_columns_in_the_users_file) {
    char path[] = "/tmp/origin-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs("y = TWICE(xx) + zz;\r\nTWICE(\r\n  ww)\r\nedited;\r\n", file);
    fclose(file);
    text = format_string("# 1 \"%s\"\n"
                         "y = /*=1,9,1,TWICE,\"m.h\"*//*{1,5*/2 * /*:6*/xx/*}14*/ + zz;\n"
                         "/*{1,1*/2 * /*:9*/ww/*}0*/\n\n/*{1,1*/stale/*}6*/;\n",
                         path);
    origins = origins_create("a.i", text_of(text));
    Place body = place_of("2 *");
    unlink(path);
    ck_assert(body.column == 5 && body.width == 9 && text_is(body.source, "y = TWICE(xx) + zz;"));
    ck_assert(place_of("xx").column == 11 && place_of("zz").column == 17);
    ck_assert(place_of("ww").line == 3 && place_of("ww").column == 3);
    ck_assert(text_is(place_of("stale").source, "stale;"));
    ck_assert(origin_is_in_system_macro(origins, offset_of("2 *")));
    ck_assert(!origin_is_in_macro(origins, offset_of("zz")));
}

UNIT_TEST(any_text_gives_a_place_inside_its_line) {
    static const char *const pieces[] = {"/*{1,3*/", "/*}9*/", "/*:4*/", "/*;*/", "/*=1,",
                                         "\n# 2 ",   "\"",     "'",      "\\",    "*/",
                                         "/*",       " 1 2",   "x"};
    uint64_t seed = 5;
    for (int round = 0; round < 500; round++) {
        text = "";
        for (int i = 0; i < 12; i++)
            text = format_string("%s%s", text, pieces[unit_random(&seed) % COUNT_OF(pieces)]);
        origins = origins_create("a.i", text_of(text));
        uint32_t offset = unit_random(&seed) % (strlen(text) + 1);
        Place place = origin_place(origins, offset, strlen(text));
        ck_assert(place.column >= 1 && place.column <= place.source.length + 1);
    }
}

UNIT_TEST(a_header_that_is_read_twice_is_recognised) {
    text = "# 1 \"a.c\"\n# 1 \"b.h\" 1\none\ntwo\n# 2 \"a.c\" 2\n# 1 \"b.h\" 1\nuno\n";
    origins = origins_create("a.i", text_of(text));
    ck_assert(origin_report_repeated_include(origins, offset_of("uno"), offset_of("one")));
    ck_assert(!origin_report_repeated_include(origins, offset_of("uno"), offset_of("two")));
}
