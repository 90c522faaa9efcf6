// The address space of a running process, from the kernel's own account in /proc/PID/maps:
//
//     55fefb4ea000-55fefb4ef000 r-xp 00002000 fe:00 247134     /usr/bin/cat
//
// Each ELF file among the mappings is opened, for the names of what lies inside it.
#include "binutils/explain/build/build.h"
#include "binutils/explain/space/space.h"
#include "lib/base/file.h"
#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

// The ELF file whose mappings are being read.
typedef struct Image {
    const char *path;
    uint64_t start, end; // its zeroed data may lie past the last page of the file
    bool is_program;
} Image;

typedef struct Surveyor {
    Space space;
    char program_path[PATH_MAX];
    Image image;
} Surveyor;

static Module *open_mapped_file(const char *path) {
    File file;
    if (!file_read_regular(&file, path))
        return NULL;
    if (identify_file(path, file.bytes, file.size) == FILE_ELF)
        return module_open(path_base_name(path), (Text){file.bytes, file.size});
    file_release(&file);
    return NULL;
}

// The mapping at offset 0 holds the first segment, which tells how far the loader moved the file.
static void begin_image(Surveyor *surveyor, const char *path, uint64_t start) {
    const Module *module = open_mapped_file(path);
    GElf_Phdr *segments;
    size_t count;
    if (!module || !object_read_segments(&module->object, &segments, &count))
        return;
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (const GElf_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type == PT_LOAD) {
            lowest = MIN(lowest, segment->p_vaddr & -(uint64_t)getpagesize());
            highest = MAX(highest, segment->p_vaddr + segment->p_memsz);
        }
    }
    if (!highest)
        return;
    surveyor->image =
        (Image){path, start, highest + start - lowest, string_equal(path, surveyor->program_path)};
    surveyor->space.is_32_bit |= surveyor->image.is_program && !module->object.is_64_bit;
    add_landmarks(&surveyor->space, module, start - lowest);
}

static void describe_image(const Image *image, Region *region, bool has_file) {
    RegionKind kind = kind_for_access(region->access);
    const char *part = !has_file                             ? "zeroed data"
                       : string_equal(region->access, "---") ? "padding"
                                                             : region_kind_names[kind];
    region->kind = image->is_program ? kind : REGION_LIBRARY;
    region->description = format_string("%s: %s", path_base_name(image->path), part);
}

static void describe(Surveyor *surveyor, Region *region, const char *name, uint64_t offset) {
    const Image *image = &surveyor->image;
    bool continues_image =
        image->path && region->start < image->end && (!*name || string_equal(name, image->path));
    if (*name == '/' && !offset && !continues_image) {
        begin_image(surveyor, name, region->start);
        continues_image = image->start == region->start;
    }
    region->description = name;
    if (continues_image) {
        describe_image(image, region, *name);
    } else if (string_equal(name, "[heap]")) {
        region->kind = REGION_HEAP;
        region->description = "malloc's memory; grows up";
    } else if (string_equal(name, "[stack]")) {
        region->kind = REGION_STACK;
        region->description = "calls and local variables; grows down";
    } else if (starts_with(name, "[v")) {
        region->kind = REGION_KERNEL;
    } else {
        region->kind = REGION_MAPPED;
        region->description = *name ? name : "memory from mmap";
    }
}

Space space_of_process(pid_t process) {
    Surveyor surveyor = {.space.is_live = true};
    FILE *maps = fopen(format_string("/proc/%d/maps", process), "re");
    if (!maps && errno == ENOENT)
        fatal("there is no process %d", process);
    if (!maps)
        fatal("cannot read the memory map of process %d: %s", process, strerror(errno));
    if (readlink(format_string("/proc/%d/exe", process), surveyor.program_path, PATH_MAX - 1) < 0)
        fatal("process %d is running no program: it has ended, or is part of the kernel", process);
    surveyor.space.title =
        format_string("process %d (%s)", process, path_base_name(surveyor.program_path));

    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, maps) > 0; line = NULL) {
        Region region = {0};
        uint64_t offset;
        int name_start = 0;
        line[strcspn(line, "\n")] = '\0';
        if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %3c%*c %" SCNx64 " %*s %*s %n", &region.start,
                   &region.end, region.access, &offset, &name_start) != 4 ||
            region.start >= KERNEL_SPACE_START)
            continue;
        describe(&surveyor, &region, line + name_start, offset);
        VECTOR_PUSH(surveyor.space.regions, region);
    }
    fclose(maps);
    sort_landmarks(&surveyor.space);
    return surveyor.space;
}
