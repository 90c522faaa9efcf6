// The names of the files that are read and written.
#include "binutils/gcov/gcov.h"
#include "lib/base/file.h"

// libiberty has this, but Debian leaves out its header.
void *md5_buffer(const char *bytes, size_t size, void *digest);

// Whether `folder/..` is the folder that holds it, and so can be left out.
static bool is_real_folder(const char *folder) {
    struct stat status;
    return !string_equal(path_base_name(folder), "..") && lstat(folder, &status) == 0 &&
           S_ISDIR(status.st_mode);
}

// Without . and .. where they can go, so that one file has one name.
char *tidy_path(const char *path) {
    Buffer tidy = {0};
    size_t root = *path == '/';
    put_bytes(&tidy, path, root);
    for (const char *at = path; *at; at += *at == '/') {
        Text part = {at, strcspn(at, "/")};
        at += part.length;
        if (!part.length || text_is(part, "."))
            continue;
        if (text_is(part, "..") && tidy.length > root && is_real_folder(buffer_string(&tidy))) {
            tidy.length = path_base_name(tidy.bytes) - tidy.bytes;
            tidy.length -= tidy.length > root;
            continue;
        }
        if (tidy.length > root)
            put_char(&tidy, '/');
        put_text(&tidy, part);
    }
    return buffer_string(&tidy);
}

static Text without_suffix(const char *path) {
    const char *dot = strrchr(path_base_name(path), '.');
    return (Text){path, dot ? (size_t)(dot - path) : strlen(path)};
}

char *name_object_file(const char *operand, const char *suffix) {
    const char *place = settings.object_place;
    struct stat status;
    if (place && stat(place, &status) == 0 && S_ISDIR(status.st_mode))
        return format_string("%s%s%.*s%s", place, ends_with(place, "/") ? "" : "/",
                             TEXT_ARGUMENTS(without_suffix(path_base_name(operand))), suffix);
    return format_string("%.*s%s",
                         TEXT_ARGUMENTS(without_suffix(place && *place ? place : operand)), suffix);
}

// A path as one word: under -p, with # for a slash and ^ for .., and otherwise just its last part.
static void put_flat_path(Buffer *name, const char *path) {
    for (const char *at = settings.preserves_paths ? path : path_base_name(path); *at;) {
        Text part = {at, strcspn(at, "/")};
        at += part.length;
        put_text(name, text_is(part, "..") ? text_of("^") : part);
        if (*at == '/')
            put_char(name, '#');
        at += *at == '/';
    }
}

static void put_hash(Buffer *name, const char *path) {
    _Alignas(uint32_t) uint8_t digest[16];
    md5_buffer(path, strlen(path), digest);
    put_string(name, "##");
    for (size_t i = 0; i < sizeof digest; i++)
        put_hex(name, digest[i], 2);
}

char *name_listing(const char *operand, const Source *source) {
    Buffer name = {0};
    char *input = tidy_path(operand);
    if (settings.long_names && !settings.hashes_names && !string_equal(input, source->shown_name) &&
        !string_equal(input, source->path)) {
        put_flat_path(&name, input);
        put_string(&name, "##");
    }
    put_flat_path(&name, source->shown_name);
    if (settings.hashes_names)
        put_hash(&name, source->shown_name);
    put_string(&name, ".gcov");
    free(input);
    return buffer_string(&name);
}

char *name_json_file(const char *operand) {
    Buffer name = {0};
    put_text(&name, without_suffix(path_base_name(operand)));
    if (settings.hashes_names) {
        put_hash(&name, operand);
    } else if (settings.preserves_paths && strchr(operand, '/')) {
        char *stem = text_to_string(without_suffix(operand));
        put_string(&name, "##");
        put_flat_path(&name, stem);
        free(stem);
    }
    put_string(&name, ".gcov.json.gz");
    return buffer_string(&name);
}
