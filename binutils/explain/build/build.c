// The order of the work. Everything is read into memory while the build's folder exists; signals
// are held meanwhile, so that even Ctrl-C leaves nothing behind.
#include "binutils/explain/build/internal.h"
#include "lib/diag/diag.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

// Not in the Build, because an exit handler needs it.
static const char *temporary_folder;

static void remove_temporary_folder(void) {
    DIR *listing = temporary_folder ? opendir(temporary_folder) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(temporary_folder);
    temporary_folder = NULL;
}

static const char *make_folder(const char *kept_folder) {
    if (kept_folder) {
        if (mkdir(kept_folder, ACCESSPERMS) != 0 && errno != EEXIST)
            fatal("cannot create the folder %s: %s", kept_folder, strerror(errno));
        return format_string("%s%s", kept_folder, ends_with(kept_folder, "/") ? "" : "/");
    }
    const char *place = getenv("TMPDIR");
    char *pattern = format_string("%s/mini-explain-XXXXXX", place && *place ? place : "/tmp");
    if (!(temporary_folder = mkdtemp(pattern)))
        fatal("cannot create the folder %s: %s", pattern, strerror(errno));
    atexit(remove_temporary_folder);
    return format_string("%s/", temporary_folder);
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
}

void build_and_read(Build *build, Strings arguments, const char *kept_folder) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    sigset_t held, original;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&held, signals[i]);
    sigprocmask(SIG_BLOCK, &held, &original);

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

    remove_temporary_folder();
    sigprocmask(SIG_SETMASK, &original, NULL);
}
