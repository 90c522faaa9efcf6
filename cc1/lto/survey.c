// Reading what the linker has found out. man/internals/lto.md shows the form.
#include "cc1/lto/program.h"
#include "lib/base/fatal.h"
#include "lib/elf/ir_section.h"

static _Noreturn void refuse_survey(void) {
    fatal("%s is not a survey from this version of mini-ld", options.input);
}

static char *take_line(Text *rest) {
    const char *end = memchr(rest->bytes, '\n', rest->length);
    if (!end)
        refuse_survey();
    size_t length = end - rest->bytes;
    char *line = arena_copy(&program.arena, rest->bytes, length);
    *rest = (Text){end + 1, rest->length - length - 1};
    return line;
}

// Words end with one space. What is left of a line is a name, which may have more.
static bool take_word(char **line, const char *word) {
    size_t length = strlen(word);
    bool is_there = strncmp(*line, word, length) == 0 && (*line)[length] == ' ';
    *line += is_there ? length + 1 : 0;
    return is_there;
}

static uint64_t take_number(char **line) {
    uint64_t number = strtoull(*line, line, 10);
    if (*(*line)++ != ' ')
        refuse_survey();
    return number;
}

Resolution *resolution_of(const char *name) {
    void **slot = map_slot(&program.resolutions, text_of(name));
    if (!*slot)
        *slot = ARENA_NEW(&program.arena, Resolution);
    return *slot;
}

static void read_object(char *line) {
    LinkedUnit *unit = ARENA_NEW(&program.arena, LinkedUnit);
    unit->number = take_number(&line);
    size_t size = take_number(&line);
    unit->stored.stream = (Stream){
        .rest.length = size, .name = line, .arena = &program.arena, .origins = program.origins};
    VECTOR_PUSH(program.units, unit);
}

static void read_entry(char *line) {
    bool is_common = take_word(&line, "common");
    uint64_t size = is_common ? take_number(&line) : 0;
    uint64_t alignment = is_common ? take_number(&line) : 0;
    bool is_definition = is_common || take_word(&line, "defines");
    if (!program.units.count || (!is_definition && !take_word(&line, "uses")))
        refuse_survey();
    bool is_seen_outside = take_word(&line, "outside");
    if (!is_seen_outside && !take_word(&line, "inside"))
        refuse_survey();
    Resolution *resolution = resolution_of(line);
    resolution->is_seen_outside |= is_seen_outside;
    if (is_common) {
        resolution->common_size = size;
        resolution->common_alignment = alignment;
    }
    VECTOR_PUSH(VECTOR_LAST(program.units)->entries, (Entry){resolution, is_definition});
}

void read_survey(Text survey) {
    static const NamedValue products[] = {
        {"executable", PRODUCT_FIXED}, {"pie", PRODUCT_PIE}, {"shared", PRODUCT_SHARED}, {0}};
    int product;
    if (!string_equal(take_line(&survey), SURVEY_HEADING) ||
        !find_named_value(products, take_line(&survey), &product))
        refuse_survey();
    program.product = product;
    for (char *line; !string_equal(line = take_line(&survey), SURVEY_END);) {
        if (take_word(&line, "object"))
            read_object(line);
        else
            read_entry(line);
    }
    for (size_t i = 0; i < program.units.count; i++) {
        Text *ir = &program.units.items[i]->stored.stream.rest;
        if (ir->length > survey.length)
            refuse_survey();
        ir->bytes = survey.bytes;
        survey = (Text){survey.bytes + ir->length, survey.length - ir->length};
    }
}
