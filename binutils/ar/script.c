// `ar -M` reads commands from standard input, in the language of the MRI librarian. Builds use it
// for the one thing that the command line cannot do, which is to merge archives:
//
//     CREATE liball.a
//     ADDLIB libone.a
//     ADDMOD extra.o
//     SAVE
//     END
#include "binutils/ar/ar.h"

#include "lib/base/utf8.h"
#include "lib/diag/diag.h"

#include <strings.h>

typedef struct Script {
    Draft draft; // its path is NULL while no archive is open
    bool keeps_stamps;
    Place place;
} Script;

static const struct {
    const char *name;
    Operation operation;
} member_commands[] = {
    {"ADDMOD", OPERATION_APPEND},   {"DELETE", OPERATION_DELETE}, {"REPLACE", OPERATION_REPLACE},
    {"EXTRACT", OPERATION_EXTRACT}, {"LIST", OPERATION_LIST},
};

static bool is_command(const char *word, const char *name) {
    return strcasecmp(word, name) == 0;
}

static void open_archive(Script *script, const char *word, Strings names) {
    if (names.count != 1) {
        diag_report(SEVERITY_ERROR, &script->place, "%s takes the name of one archive", word);
        return;
    }
    script->draft = (Draft){.path = names.items[0],
                            .is_thin = is_command(word, "CREATETHIN"),
                            .keeps_stamps = script->keeps_stamps};
    File file;
    if (is_command(word, "OPEN") && input_read(&file, names.items[0]))
        draft_load(&script->draft, names.items[0], &file);
    script->draft.has_index = true;
}

static bool run_member_command(Script *script, const char *word, Strings names) {
    for (size_t i = 0; i < COUNT_OF(member_commands); i++) {
        if (!is_command(word, member_commands[i].name))
            continue;
        Request request = {member_commands[i].operation, names, .output_folder = "."};
        request.is_verbose = request.operation == OPERATION_LIST;
        if (request.operation == OPERATION_LIST || request.operation == OPERATION_EXTRACT)
            read_members(&request, &script->draft);
        else
            edit_members(&request, &script->draft);
        return true;
    }
    return false;
}

static void run_command(Script *script, const char *word, Strings names) {
    Draft *draft = &script->draft;
    if (is_command(word, "CREATE") || is_command(word, "CREATETHIN") || is_command(word, "OPEN")) {
        open_archive(script, word, names);
    } else if (!draft->path) {
        diag_report(SEVERITY_ERROR, &script->place, "CREATE or OPEN must come before '%s'", word);
    } else if (is_command(word, "ADDLIB")) {
        for (size_t i = 0; i < names.count; i++)
            take_members_from(draft, names.items[i], &draft->members);
    } else if (is_command(word, "CLEAR")) {
        draft->members.count = 0;
    } else if (is_command(word, "SAVE")) {
        draft_save(draft, NULL);
        draft->path = NULL;
    } else if (!run_member_command(script, word, names)) {
        diag_report(SEVERITY_ERROR, &script->place, "the command '%s' is not supported", word);
    }
}

void run_script(bool keeps_stamps) {
    static const char separators[] = " \t\r,";
    File file = file_read_or_exit("-");
    char *rest = text_to_string(text_of(file.bytes + byte_order_mark_length(file.bytes)));
    Script script = {.keeps_stamps = keeps_stamps, .place.file = "<stdin>"};
    for (char *line; !diag_error_count && (line = strsep(&rest, "\n"));) {
        script.place.line++;
        line[strcspn(line, "*;")] = '\0'; // either starts a comment
        const char *word = strtok(line, separators);
        if (!word)
            continue;
        if (is_command(word, "END"))
            break;
        Strings names = {0};
        for (const char *name; (name = strtok(NULL, separators));)
            VECTOR_PUSH(names, name);
        run_command(&script, word, names);
        VECTOR_FREE(names);
    }
    if (script.draft.path && !diag_error_count)
        report_warning("the script has no SAVE, so %s was not written", script.draft.path);
}
