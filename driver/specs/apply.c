// Where the words of each part go. Those for gcc's compiler become options of the driver's, which
// knows whether each is for mini-cpp or for mini-cc1.
#include "driver/specs/language.h"

#include "driver/long_options.h"
#include "driver/option_table.h"
#include "lib/base/fatal.h"

static bool is_usual(const char *word) {
    return string_equal(word, USUAL_WORDS);
}

static void list_switches(const Request *request, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (words[i][0] != '-' || !words[i][1])
            continue;
        const Option *option = option_find(request->target, words[i]);
        GivenSwitch given = {.written = words[i], .word = words[i]};
        const char *next = i + 1 < count ? words[i + 1] : NULL;
        UsualSpelling usual = option ? (UsualSpelling){0} : usual_spelling(words[i], next);
        if (usual.word)
            given.word = usual.word;
        if (usual.took_next || (next && option && option_takes_next_word(option, words[i])))
            given.value = words[++i];
        if (given.value && (string_equal(given.word, "-D") || string_equal(given.word, "-U")))
            given.joined = format_string("%s%s", given.word, given.value);
        VECTOR_PUSH(request->specs->switches, given);
    }
}

// The file that an option names, or NULL.
static const char *spec_file_of(const char *word, const char *next) {
    const char *rest = string_after(word + starts_with(word, "--"), "-specs");
    return !rest ? NULL : *rest == '=' ? rest + 1 : *rest ? NULL : next;
}

// The user's options stand where the usual words do.
static void surround(const Request *request, SpecPart part, Strings *before, Strings *after) {
    Spec *spec = request->specs->parts[part];
    Strings words = expand_spec(request, spec), *side = before;
    bool holds_users =
        part == SPEC_CPP_OPTIONS || part == SPEC_CC1_OPTIONS || part == SPEC_CPP_UNIQUE_OPTIONS;
    for (size_t i = 0; i < words.count; i++) {
        if (!is_usual(words.items[i]))
            VECTOR_PUSH(*side, words.items[i]);
        else if (holds_users)
            side = after;
    }
    if (holds_users && side != after)
        fatal("%s: replacing the spec '%s' is not supported; add to it with '+'", spec->path,
              spec->name);
    VECTOR_FREE(words);
}

static bool is_removed(const Specs *specs, const char *word, size_t *index) {
    for (size_t i = *index; i < specs->switches.count; i++) {
        const GivenSwitch *given = &specs->switches.items[i];
        if (given->written == word || given->value == word) {
            *index = i;
            return given->is_removed;
        }
    }
    return false;
}

static char **make_command_line(const Request *request, char **argv) {
    Strings line = {0}, after = {0}, before = {0};
    surround(request, SPEC_SELF, &after, NULL);
    list_switches(request, after.items, after.count);
    for (SpecPart part = SPEC_CPP; part <= SPEC_CC1_OPTIONS; part++)
        if (part != SPEC_CC1_CPU || !spec_is_replaced(request, SPEC_CC1))
            surround(request, part, &before, &after);
    VECTOR_PUSH(line, *argv++);
    for (size_t i = 0; i < before.count; i++)
        VECTOR_PUSH(line, before.items[i]);
    for (size_t index = 0; *argv; argv++)
        if (!is_removed(request->specs, *argv, &index))
            VECTOR_PUSH(line, *argv);
    for (size_t i = 0; i < after.count; i++)
        VECTOR_PUSH(line, after.items[i]);
    VECTOR_PUSH(line, NULL);
    return (char **)line.items;
}

char **apply_specs(Request *request, char **argv) {
    size_t count = 0;
    bool has_file = false;
    for (; argv[count + 1]; count++)
        has_file |= spec_file_of(argv[count + 1], "") != NULL;
    if (!has_file)
        return argv;
    Specs *specs = request->specs = new_specs();
    list_switches(request, (const char *const *)argv + 1, count);
    for (size_t i = 0; i < specs->switches.count; i++) {
        const GivenSwitch *given = &specs->switches.items[i];
        const char *path = spec_file_of(given->word, given->value);
        if (path)
            read_spec_file(specs, path);
    }
    argv = make_command_line(request, argv);
    apply_spec(request, SPEC_ASM, &request->options[STAGE_AS], 0);
    return argv;
}

void apply_spec(const Request *request, SpecPart part, Strings *words, size_t first) {
    if (!request->specs)
        return;
    Strings said = expand_spec(request, request->specs->parts[part]), usual = {0};
    for (size_t i = first; i < words->count; i++)
        VECTOR_PUSH(usual, words->items[i]);
    words->count = first;
    for (size_t i = 0; i < said.count; i++) {
        for (size_t k = 0; k < usual.count && is_usual(said.items[i]); k++)
            VECTOR_PUSH(*words, usual.items[k]);
        if (!is_usual(said.items[i]))
            VECTOR_PUSH(*words, said.items[i]);
    }
    VECTOR_FREE(said);
    VECTOR_FREE(usual);
}

bool spec_is_replaced(const Request *request, SpecPart part) {
    if (!request->specs)
        return false;
    Strings said = expand_spec(request, request->specs->parts[part]);
    bool has_usual = false;
    for (size_t i = 0; i < said.count; i++)
        has_usual |= is_usual(said.items[i]);
    VECTOR_FREE(said);
    return !has_usual;
}
