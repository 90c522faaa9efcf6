// Wildcards, as in the shell. Nearly every comparison fails within a pattern's literal beginning,
// so that is tried first.
#include "ld/script/script.h"

#include "lib/base/file.h"

#include <fnmatch.h>

Glob make_glob(const char *text) {
    return (Glob){text, strcspn(text, "*?[")};
}

FilePattern make_file_pattern(const char *text) {
    const char *colon = strchr(text, ':');
    if (!colon)
        return (FilePattern){.file = make_glob(text)};
    return (FilePattern){.has_archive = true,
                         .archive = make_glob(text_to_string((Text){text, colon - text})),
                         .file = make_glob(colon[1] ? colon + 1 : "*")};
}

bool is_literal(const Glob *glob) {
    return !glob->text[glob->literal_length];
}

bool glob_matches(const Glob *glob, const char *name) {
    for (size_t i = 0; i < glob->literal_length; i++)
        if (glob->text[i] != name[i])
            return false;
    const char *pattern = glob->text + glob->literal_length, *rest = name + glob->literal_length;
    if (!*pattern)
        return !*rest;
    return string_equal(pattern, "*") || fnmatch(pattern, rest, FNM_NOESCAPE) == 0;
}

static bool path_matches(const Glob *glob, const char *path) {
    return glob_matches(glob, path) ||
           (is_literal(glob) && glob_matches(glob, path_base_name(path)));
}

bool file_matches(const FilePattern *pattern, const InputFile *file) {
    if (!file->member_name)
        return !(pattern->has_archive && *pattern->archive.text) &&
               path_matches(&pattern->file, file->path);
    if (pattern->has_archive)
        return path_matches(&pattern->archive, file->path) &&
               path_matches(&pattern->file, file->member_name);
    return path_matches(&pattern->file, file->member_name) ||
           path_matches(&pattern->file, file->path);
}
