// Views of who uses and who defines each symbol: --why-extract and --cref.
#include "ld/views/views.h"

#include "ld/messages/site.h"
#include "ld/names.h"

// For each symbol's name, the objects that mention it but do not own it, in link order.
static Map list_users(const Link *link) {
    Map users = {0};
    for (size_t i = 0; i < link->objects.count; i++) {
        InputFile *file = link->objects.items[i];
        for (uint32_t j = file->first_global; j < file->symbol_count && file != link->internal;
             j++) {
            if (file->symbols[j]->file == file)
                continue;
            InputFiles **list = (InputFiles **)map_slot(&users, symbol_name(file->symbols[j]));
            *list = *list ? *list : NEW(InputFiles);
            VECTOR_PUSH(**list, file);
        }
    }
    return users;
}

static const char *first_user(const Map *users, const InputFile *member) {
    const InputFiles *list = map_get(users, symbol_name(member->pulled_for));
    if (list && list->items[0]->order < member->order)
        return list->items[0]->name;
    return member->pulled_for->is_required_by_library ? "a shared library" : "the command line";
}

void put_extractions(Buffer *out, const Link *link) {
    enum { REASON_COLUMN = 28 };
    Map users = list_users(link);
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        if (file->pulled_for)
            put_format(out, "%-*s  %s (%s)\n", REASON_COLUMN, file->name, first_user(&users, file),
                       show_symbol(link, file->pulled_for));
        else if (file->member_name)
            put_format(out, "%-*s  (--whole-archive)\n", REASON_COLUMN, file->name);
    }
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(Symbol *const *)left)->name, (*(Symbol *const *)right)->name);
}

// In GNU's layout, which scripts read: the file that defines a symbol, then those that use it.
void put_cross_references(Buffer *out, const Link *link) {
    enum { FILE_COLUMN = 49 };
    Map users = list_users(link);
    Symbols sorted = {0};
    for (size_t i = 0; i < link->globals.count; i++)
        VECTOR_PUSH(sorted, link->globals.items[i]);
    VECTOR_SORT(sorted, compare_names);
    put_format(out, "\nCross Reference Table\n\n%-*s File\n", FILE_COLUMN, "Symbol");
    for (size_t i = 0; i < sorted.count; i++) {
        const Symbol *symbol = sorted.items[i];
        const InputFiles *list = map_get(&users, symbol_name(symbol));
        put_format(out, "%-*s %s\n", FILE_COLUMN, show_symbol(link, symbol),
                   symbol->file ? show_file(symbol->file) : "(undefined)");
        for (size_t j = 0; list && j < list->count; j++)
            put_format(out, "%*s %s\n", FILE_COLUMN, "", show_file(list->items[j]));
    }
}
