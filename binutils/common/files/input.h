// Walking the files on a command line. A tool supplies a function for one ELF object, and this
// opens each file, steps through archives, reports what cannot be read and carries on. Errors are
// counted by lib/diag, so program_exit then gives the right status.
#pragma once

#include "binutils/common/macho/macho.h"
#include "binutils/common/object/object.h"
#include "lib/base/buffer.h"
#include "lib/base/file.h"
#include "lib/base/vector.h"
#include "lib/elf/archive.h"

typedef struct Input {
    const char *path;            // as it was given
    const Archive *archive;      // NULL unless the file is an archive
    const ArchiveMember *member; // NULL until a member is reached
    const char *member_name;     // for a thin archive, the member's path
    const char *container;       // `path`, or the ordinary archive that a thin one refers to
    const char *name;            // for messages: "x.o" or "libx.a(x.o)"
    Buffer *out;                 // where its report goes
    Text contents;
    Object object;      // open during visit_object
    const MachO *macho; // NULL except during visit_macho
} Input;

// A tool gives visit_object or visit_bytes. The others may be NULL.
typedef struct InputVisitor {
    void *context;
    void (*visit_archive)(void *context, Input *input); // before its members
    void (*visit_object)(void *context, Input *input);
    void (*visit_macho)(void *context, Input *input);
    void (*visit_bytes)(void *context, Input *input); // instead, to get the contents unchecked
    bool allows_other_members; // a member that is not ELF gets only a warning
    bool allows_threads;       // the visits print only to `out`, and keep to the rules of threads.h
} InputVisitor;

// The path "-" means standard input. With no paths at all, a.out is read.
void visit_inputs(Strings paths, const InputVisitor *visitor);

// Like file_read, but a failure is reported.
bool input_read(File *file, const char *path);

// A member with its contents, wherever they are kept.
typedef struct LoadedMember {
    char *name;      // for a thin archive, the member's path
    char *container; // the ordinary archive that holds a thin archive's member, or NULL
    Text contents;
    File outside; // the file that a thin archive refers to
} LoadedMember;

// A failure is reported.
bool member_load(LoadedMember *loaded, const char *archive_path, const ArchiveMember *member);
void member_release(LoadedMember *loaded);
