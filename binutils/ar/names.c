// The names of members: what a file is called once it is inside, and finding it again.
#include "binutils/ar/ar.h"

#include "binutils/common/command/print.h"

// The folder of `path` with links resolved and a slash at the end, or NULL if there is none.
static char *real_folder(const char *path) {
    char *folder = format_string("%.*s.", (int)(path_base_name(path) - path), path);
    char *real = realpath(folder, NULL);
    char *result = real ? format_string("%s%s", real, real[1] ? "/" : "") : NULL;
    free(folder);
    free(real);
    return result;
}

// A thin archive can move together with its members, because it names them from its own folder.
static const char *path_from_archive(const char *archive_path, const char *path) {
    char *from = real_folder(archive_path), *to = real_folder(path);
    if (from && to) {
        size_t shared = 0;
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            if (from[i] == '/')
                shared = i + 1;
        Buffer route = {0};
        for (const char *at = from + shared; *at; at++)
            if (*at == '/')
                put_string(&route, "../");
        put_format(&route, "%s%s", to + shared, path_base_name(path));
        path = buffer_string(&route);
    }
    free(from);
    free(to);
    return path;
}

const char *stored_name_for(const Request *request, const Draft *draft, const char *path) {
    if (draft->is_thin)
        return path[0] == '/' ? path : path_from_archive(draft->path, path);
    return request->keeps_paths ? path : path_base_name(path);
}

static Text key_of(const Finder *finder, const char *stored_name) {
    bool is_whole = finder->draft->is_thin || finder->request->keeps_paths;
    return text_of(is_whole ? stored_name : path_base_name(stored_name));
}

Finder finder_start(const Request *request, Draft *draft) {
    Finder finder = {.request = request,
                     .draft = draft,
                     .later = allocate_zeroed(draft->members.count + 1, sizeof(DraftMember *))};
    for (size_t i = draft->members.count; i--;) {
        DraftMember *member = &draft->members.items[i];
        void **first = map_slot(&finder.first, key_of(&finder, member->stored_name));
        finder.later[i] = *first;
        *first = member;
    }
    return finder;
}

DraftMember *finder_take(Finder *finder, const char *name) {
    Text key = key_of(finder, stored_name_for(finder->request, finder->draft, name));
    DraftMember *member = map_get(&finder->first, key), *earlier = NULL;
    DraftMember *members = finder->draft->members.items;
    for (size_t n = 1; member && n < finder->request->instance; n++) {
        earlier = member;
        member = finder->later[member - members];
    }
    if (member && earlier)
        finder->later[earlier - members] = finder->later[member - members];
    else if (member)
        map_put(&finder->first, key, finder->later[member - members]);
    return member;
}

void finder_end(Finder *finder) {
    map_free(&finder->first);
    free(finder->later);
}

void announce(const Request *request, char action, const char *name) {
    if (!request->is_verbose)
        return;
    put_format(standard_output(), "%c - ", action);
    put_name(standard_output(), name);
    put_char(standard_output(), '\n');
}
