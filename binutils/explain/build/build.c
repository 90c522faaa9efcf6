// The order of the work. Everything is read into memory while the build's folder exists; signals
// are held meanwhile, so that even Ctrl-C leaves nothing behind.
#include "binutils/explain/build/internal.h"
#include "lib/base/process.h"
#include "lib/base/temporary.h"

#include <errno.h>
#include <sys/stat.h>

static const char *make_folder(const char *kept_folder) {
    if (kept_folder && mkdir(kept_folder, ACCESSPERMS) != 0 && errno != EEXIST)
        fatal("cannot create the folder %s: %s", kept_folder, strerror(errno));
    const char *folder = kept_folder ? kept_folder : temporary_folder();
    return format_string("%s%s", folder, ends_with(folder, "/") ? "" : "/");
}

static void read_unit(Build *build, Unit *unit) {
    const Step *assembling = unit->steps[STAGE_AS];
    use_source(build, unit, unit->path, false);
    read_preprocessed(build, unit);
    if (assembling->status == STATUS_SUCCEEDED)
        unit->module = load_input(build, assembling->output);
    read_assembly(unit);
    if (unit->module)
        read_holes(unit);
    find_origins(build, unit);
    if (unit->module && unit->steps[STAGE_CC1])
        read_declarations(build, unit);
}

void build_and_read(Build *build, Strings arguments, const char *kept_folder) {
    process_hold_signals();
    build->folder = make_folder(kept_folder);
    build->keeps_folder = kept_folder;
    plan_steps(build, arguments);
    run_steps(build);
    read_link(build);
    for (size_t i = 0; i < build->units.count; i++)
        read_unit(build, &build->units.items[i]);
    choose_definitions(build);
    if (build->program)
        follow_into_program(build);
    index_instructions(build);

    temporaries_remove();
    process_release_signals();
}
