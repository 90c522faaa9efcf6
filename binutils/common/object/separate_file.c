#include "binutils/common/object/separate_file.h"

#include "lib/base/buffer.h"
#include "lib/base/memory.h"

#include <elfutils/libdwelf.h>
#include <libdeflate.h>

#define DEBUG_FOLDER "/usr/lib/debug"

// Takes over `path`. A file found by its name must have the checksum that the program recorded.
static bool try_path(SeparateFile *separate, char *path, const GElf_Word *checksum) {
    File *file = &separate->file;
    if (file_read_regular(file, path)) {
        if ((!checksum || libdeflate_crc32(0, file->bytes, file->size) == *checksum) &&
            object_open(&separate->object, path, file->bytes, file->size)) {
            separate->path = path;
            separate->is_linked_by_name = checksum;
            return true;
        }
        file_release(file);
    }
    free(path);
    return false;
}

static bool find_by_build_id(SeparateFile *separate, const Object *object) {
    const void *id;
    ssize_t size = dwelf_elf_gnu_build_id(object->elf, &id);
    if (size <= 0)
        return false;
    Buffer path = {0};
    put_string(&path, DEBUG_FOLDER "/.build-id/");
    for (ssize_t i = 0; i < size; i++)
        put_format(&path, "%s%02x", i == 1 ? "/" : "", ((const uint8_t *)id)[i]);
    put_string(&path, ".debug");
    return try_path(separate, buffer_string(&path), NULL);
}

static bool find_by_debug_link(SeparateFile *separate, const Object *object) {
    GElf_Word checksum;
    const char *name = dwelf_elf_gnu_debuglink(object->elf, &checksum);
    char *real_path = name ? realpath(object->name, NULL) : NULL;
    if (!real_path)
        return false;
    char *folder = path_folder(real_path);
    bool found = try_path(separate, format_string("%s", name), &checksum) ||
                 try_path(separate, format_string("%s%s", folder, name), &checksum) ||
                 try_path(separate, format_string("%s.debug/%s", folder, name), &checksum) ||
                 try_path(separate, format_string(DEBUG_FOLDER "%s%s", folder, name), &checksum);
    free(folder);
    free(real_path);
    return found;
}

bool separate_file_open(SeparateFile *separate, const Object *object) {
    *separate = (SeparateFile){0};
    return find_by_build_id(separate, object) || find_by_debug_link(separate, object);
}

void separate_file_close(SeparateFile *separate) {
    object_close(&separate->object);
    file_release(&separate->file);
    free(separate->path);
}
