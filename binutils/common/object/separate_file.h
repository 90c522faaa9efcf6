// A program may keep its debugging information in a separate file, found by its build ID or by the
// name in its .gnu_debuglink section.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/file.h"

typedef struct SeparateFile {
    File file;
    char *path;
    bool is_linked_by_name;
    Object object; // open if `path` is set
} SeparateFile;

// False if there is none. Closing is safe either way, and on a zeroed SeparateFile.
bool separate_file_open(SeparateFile *separate, const Object *object);
void separate_file_close(SeparateFile *separate);
