// The walk along the command line. An archive or a library must see exactly the references made
// before it, but objects affect each other only when their symbols are resolved. So a run of
// objects is put aside, read in parallel when something needs the result, and resolved in order.
#include "ld/load/load.h"

#include "ld/input/archive.h"
#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/object.h"
#include "ld/input/search.h"
#include "ld/input/symbols.h"
#include "ld/load/binding.h"
#include "ld/load/replace.h"
#include "ld/load/resolve.h"
#include "ld/load/sources.h"
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/target/target.h"
#include "lib/base/file.h"
#include "lib/base/output.h"
#include "lib/diag/program.h"
#include "lib/elf/identify.h"

#include <errno.h>
#include <malloc.h>

enum { MOST_SCRIPT_DEPTH = 16, MOST_SCRIPTS = 100000 };

typedef struct Loader {
    Link *link;
    Map sources;
    InputFiles pending;
    size_t object_bytes;
    size_t examined; // how many of the link's wanted symbols have been looked for
    VECTOR(ArchiveFile *) archives, open_archives;
    VECTOR(size_t) groups; // where each unfinished group begins among the open archives
    unsigned script_depth, script_count;
} Loader;

// ---- Objects

static void find_tables(void *context, size_t index) {
    InputFile *file = ((Loader *)context)->pending.items[index];
    if (file->is_read)
        file->most_new_symbols = 0;
    else if (file->headers || read_elf_tables(file))
        file->most_new_symbols = most_new_symbols(file);
}

static void read_pending(void *context, size_t index) {
    const Loader *loader = context;
    if (!loader->pending.items[index]->is_read)
        read_object(loader->link, loader->pending.items[index]);
}

static bool is_excluded(const Options *options, const char *archive_path) {
    const char *name = path_base_name(archive_path);
    for (size_t i = 0; i < options->excluded_archives.count; i++) {
        for (const char *at = options->excluded_archives.items[i]; *at; at += *at != '\0') {
            Text item = {at, strcspn(at, ",:")};
            if (text_is(item, "ALL") || text_is(item, name) ||
                (ends_with(name, ".a") &&
                 text_equal(item, (Text){name, strlen(name) - strlen(".a")})))
                return true;
            at += item.length;
        }
    }
    return false;
}

static void load_pending(Loader *loader) {
    Link *link = loader->link;
    InputFiles *pending = &loader->pending;
    for (size_t i = 0; i < pending->count; i++) {
        InputFile *file = pending->items[i];
        file->order = link->file_count++;
        file->has_exports_hidden = file->member_name && is_excluded(&link->options, file->path);
        loader->object_bytes += file->size;
    }
    if (link->options.threads || loader->object_bytes >= WORTH_THREADS)
        start_threads(link);
    parallel_for_apart(pending->count, find_tables, loader);
    stop_if_refused(link);
    size_t room = 0;
    for (size_t i = 0; i < pending->count; i++)
        room += pending->items[i]->most_new_symbols;
    reserve_symbols(&link->table, room);
    parallel_for_apart(pending->count, read_pending, loader);
    stop_if_refused(link);
    for (size_t i = 0; i < pending->count; i++) {
        trace_file(link, pending->items[i]->name);
        VECTOR_PUSH(link->objects, pending->items[i]);
        resolve_object(link, pending->items[i]);
    }
    pending->count = 0;
}

// Brings the symbols up to date with everything named so far.
static void catch_up(Loader *loader) {
    Link *link = loader->link;
    if (loader->pending.count)
        load_pending(loader);
    while (loader->examined < link->wanted.count) {
        Symbol *symbol = link->wanted.items[loader->examined++];
        search_libraries(link, symbol, 0);
        accept_offers(symbol);
    }
}

// ---- Archives

static InputFile *next_member(const Loader *loader, ArchiveFile *archive) {
    read_likely_members(loader->link, archive);
    return take_wanted_member(archive);
}

// Searches the open archives from `first` on, until none has anything more to give.
static void search_archives(Loader *loader, size_t first) {
    catch_up(loader);
    for (bool took_one = true; took_one;) {
        took_one = false;
        for (size_t i = first; i < loader->open_archives.count; i++) {
            for (InputFile *file; (file = next_member(loader, loader->open_archives.items[i]));) {
                VECTOR_PUSH(loader->pending, file);
                catch_up(loader);
                took_one = true;
            }
        }
    }
    while (!loader->groups.count && loader->open_archives.count)
        VECTOR_POP(loader->open_archives)->is_open = false;
}

static void search_new_archive(Loader *loader, ArchiveFile *archive) {
    catch_up(loader);
    trace_file(loader->link, archive->path);
    open_archive(loader->link, archive);
    VECTOR_PUSH(loader->open_archives, archive);
    search_archives(loader, loader->open_archives.count - 1);
}

// For references that should have come before them all.
static void search_every_archive(Loader *loader) {
    size_t first = loader->open_archives.count;
    for (size_t i = 0; i < loader->archives.count; i++) {
        if (!loader->archives.items[i]->offers)
            continue;
        open_archive(loader->link, loader->archives.items[i]);
        VECTOR_PUSH(loader->open_archives, loader->archives.items[i]);
    }
    search_archives(loader, first);
}

// --start-lib opens a group, in which each object is an archive of one member.
static void load_lazily(Loader *loader, InputFile *object) {
    read_elf_tables(object);
    stop_if_refused(loader->link);
    catch_up(loader);
    ArchiveFile *archive = pose_as_archive(loader->link, object);
    VECTOR_PUSH(loader->archives, archive);
    search_new_archive(loader, archive);
}

static void load_archive(Loader *loader, Source *source, const char *path, InputMode mode) {
    if (!source->archive)
        source->archive = read_archive(path, source->file.bytes, source->file.size);
    if (!source->is_listed)
        VECTOR_PUSH(loader->archives, source->archive);
    source->is_listed = true;
    if (!mode.whole_archive) {
        search_new_archive(loader, source->archive);
        return;
    }
    if (source->archive->contents.is_thin &&
        source->file.size >= MANY_FILES * sizeof(struct ar_hdr))
        start_threads(loader->link);
    take_all_members(source->archive, &loader->pending);
}

// ---- Shared libraries

static InputFile *new_file(const Source *source, const char *path, const Request *request) {
    InputFile *file = NEW(InputFile);
    file->path = path;
    file->name = request->shown_as ? request->shown_as : path;
    file->bytes = source->file.bytes;
    file->size = source->file.size;
    file->is_mapped = source->file.is_mapped;
    return file;
}

// The library's place in the link's list, where an earlier one of the same soname stands for it.
static size_t list_library(Link *link, InputFile *file) {
    for (size_t i = 0; i < link->libraries.count; i++)
        if (string_equal(link->libraries.items[i]->library->soname, file->library->soname))
            return i;
    VECTOR_PUSH(link->libraries, file);
    return link->libraries.count - 1;
}

static void forget_answered(Loader *loader) {
    Symbols *wanted = &loader->link->wanted;
    size_t kept = 0;
    for (size_t i = 0; i < wanted->count; i++)
        if (wanted->items[i]->kind == SYMBOL_UNDEFINED || wanted->items[i]->kind == SYMBOL_COMMON)
            wanted->items[kept++] = wanted->items[i];
    wanted->count = loader->examined = kept;
}

// In a group, a library's turn lasts until the group ends.
static void end_turns(Loader *loader) {
    if (!loader->groups.count)
        close_libraries(loader->link);
}

// --copy-dt-needed-entries: the libraries that one needs follow it, as if under --as-needed.
static void open_dependencies(Loader *loader, const InputFile *user) {
    Link *link = loader->link;
    for (size_t i = 0; i < user->library->dependencies.count; i++) {
        InputFile *file = find_dependency(link, user, user->library->dependencies.items[i]);
        if (!file)
            continue;
        size_t known = link->libraries.count, index = list_library(link, file);
        open_library(link, index, false);
        if (index == known) {
            file->order = link->file_count++;
            open_dependencies(loader, file);
        }
    }
}

static void load_library(Loader *loader, Source *source, const char *path, const Request *request) {
    Link *link = loader->link;
    catch_up(loader);
    trace_file(link, path);
    if (!source->library) {
        InputFile *file = new_file(source, path, request);
        file->order = link->file_count++;
        file->library = NEW(Library);
        file->library->soname = request->kind == REQUEST_LIBRARY ? path_base_name(path) : path;
        if (read_library(file) && (request->mode.static_only || is_relocatable(link)))
            refuse(file, "is a shared library, which cannot be linked under %s",
                   is_relocatable(link) ? "-r" : "-static");
        stop_if_refused(link);
        source->library = file;
    }
    forget_answered(loader);
    open_library(link, list_library(link, source->library), !request->mode.as_needed);
    if (request->mode.lends_dependencies)
        open_dependencies(loader, source->library);
    end_turns(loader);
}

// ---- Scripts, and telling the kinds apart

static void load_requests(Loader *loader, const Requests *requests);

static void load_script(Loader *loader, const Source *source, const char *path, InputMode mode) {
    if (++loader->script_depth > MOST_SCRIPT_DEPTH || ++loader->script_count > MOST_SCRIPTS)
        fatal("too many linker scripts name each other; does %s name itself?", path);
    trace_file(loader->link, path);
    Text text = {source->file.bytes, source->file.size};
    Requests requests = parse_script(loader->link, path, text, mode);
    load_requests(loader, &requests);
    loader->script_depth--;
}

// Text that is not source code is taken for a script, and so is an empty file.
static bool looks_like_script(const char *path, const File *file) {
    FileKind kind = identify_file(path, file->bytes, file->size);
    return kind == FILE_LINKER_SCRIPT || kind == FILE_TEXT ||
           (kind == FILE_EMPTY && !ends_with(path, ".o"));
}

static Source *read_source(Loader *loader, const char *path) {
    Source *source = try_source(loader->link, &loader->sources, path);
    if (!source)
        report_unreadable(loader->link, path, errno);
    return source;
}

static void load_file(Loader *loader, const char *path, const Request *request) {
    Source *source = read_source(loader, path);
    if (!source)
        return;
    const File *contents = &source->file;
    unsigned type = elf_type(contents->bytes, contents->size);
    if (request->kind == REQUEST_SCRIPT) {
        load_script(loader, source, path, request->mode);
    } else if (request->kind == REQUEST_SYMBOLS) {
        VECTOR_PUSH(loader->pending, new_file(source, path, request));
        keep_only_symbols(VECTOR_LAST(loader->pending));
        stop_if_refused(loader->link);
    } else if (request->mode.is_raw) {
        VECTOR_PUSH(loader->pending, new_file(source, path, request));
        wrap_raw_data(VECTOR_LAST(loader->pending));
    } else if (is_archive(contents->bytes, contents->size)) {
        load_archive(loader, source, path, request->mode);
    } else if (type == ET_DYN) {
        load_library(loader, source, path, request);
    } else if (type == ET_NONE && looks_like_script(path, contents)) {
        load_script(loader, source, path, request->mode);
    } else if (request->mode.is_lazy && !request->mode.whole_archive) {
        load_lazily(loader, new_file(source, path, request));
    } else {
        VECTOR_PUSH(loader->pending, new_file(source, path, request));
    }
}

// The search path may hold a library's twin for another machine ahead of the library itself.
static void load_named_library(Loader *loader, const Request *request) {
    const Link *link = loader->link;
    LibrarySearch search = {&link->options, request->name,
                            .static_only = request->mode.static_only || is_relocatable(link),
                            .is_traced = link->options.verbose};
    bool has_skipped = false;
    for (const char *path; (path = next_library(&search)); has_skipped = true) {
        const Source *source = read_source(loader, path);
        if (!source)
            return;
        if (!is_for_another_machine(source->file.bytes, source->file.size)) {
            load_file(loader, path, request);
            return;
        }
        if (!link->options.skip_quietly)
            report_warning("skipping %s in the search for -l%s: it is not for %s", path,
                           request->name, machine.target->name);
    }
    if (has_skipped)
        report_error("cannot find -l%s for %s", request->name, machine.target->name);
    else
        report_missing_library(link, request);
}

static void load_request(Loader *loader, const Request *request) {
    const Link *link = loader->link;
    switch (request->kind) {
    case REQUEST_SYMBOLS:
    case REQUEST_FILE: load_file(loader, request->name, request); break;
    case REQUEST_SCRIPT:
        load_file(loader, find_for_script(&link->options, "", request->name), request);
        break;
    case REQUEST_LIBRARY: load_named_library(loader, request); break;
    case REQUEST_GROUP_START: VECTOR_PUSH(loader->groups, loader->open_archives.count); break;
    case REQUEST_GROUP_END:
        search_archives(loader, VECTOR_POP(loader->groups));
        end_turns(loader);
        break;
    }
}

// A script's STARTUP is the first input, though the script may be the last.
static void load_as_first(Loader *loader, const Request *request) {
    InputFiles *objects = &loader->link->objects;
    catch_up(loader);
    size_t earlier = objects->count;
    load_request(loader, request);
    catch_up(loader);
    if (objects->count > earlier) {
        InputFile *file = objects->items[earlier];
        memmove(objects->items + 1, objects->items, earlier * sizeof(InputFile *));
        objects->items[0] = file;
    }
    search_every_archive(loader);
}

static void load_requests(Loader *loader, const Requests *requests) {
    for (size_t i = 0; i < requests->count; i++)
        (requests->items[i].goes_first ? load_as_first : load_request)(loader, &requests->items[i]);
}

// A rule such as boot.o(.text) loads its file, if the command line did not.
static void load_files_in_rules(Loader *loader) {
    const Link *link = loader->link;
    for (size_t i = 0; i < link->script.rules.count; i++) {
        const FilePattern *pattern = &link->script.rules.items[i]->files;
        bool is_settled = pattern->has_archive || !is_literal(&pattern->file);
        for (size_t j = 0; j < link->objects.count && !is_settled; j++)
            is_settled = file_matches(pattern, link->objects.items[j]);
        if (!is_settled) {
            const char *path = find_for_script(&link->options, "", pattern->file.text);
            load_file(loader, path, &(Request){.kind = REQUEST_FILE});
            catch_up(loader);
        }
    }
}

// The new code may call what the old did not, such as memset. Any archive may answer that.
static void load_replacements(Loader *loader) {
    diag_is_muted = loader->link->options.no_warnings;
    replace_objects(loader->link);
    for (size_t i = 0; i < loader->archives.count; i++) {
        loader->archives.items[i]->is_open = true;
        VECTOR_PUSH(loader->open_archives, loader->archives.items[i]);
    }
    size_t first_late = loader->link->objects.count;
    search_archives(loader, 0);
    check_late_members(loader->link, first_late);
}

static void parse_definitions(Link *link) {
    const Options *options = &link->options;
    for (size_t i = 0; i < options->definitions.count; i++) {
        bool is_late = has_script(options) && i >= options->definitions_before_script;
        Statements *list = is_late ? &link->script.late_definitions : &link->script.trailing;
        Statement *definition = parse_definition(link, options->definitions.items[i]);
        VECTOR_PUSH(*list, definition);
    }
}

// This waits until any script has had its chance to name another.
static void set_usual_entry(Link *link) {
    if (!link->entry && !is_shared(link) && !is_relocatable(link))
        set_entry(link, "_start");
}

// That of the first file of this kind on the command line that says; or NULL.
static const Target *target_of_first(Loader *loader, RequestKind kind) {
    const Requests *requests = &loader->link->options.requests;
    const Target *target = NULL;
    for (size_t i = 0; i < requests->count && !target; i++) {
        const Request *request = &requests->items[i];
        if (request->kind != kind || (kind == REQUEST_FILE && request->mode.is_raw))
            continue;
        const Source *source = try_source(loader->link, &loader->sources, request->name);
        target = source ? target_of_file(source->file.bytes, source->file.size) : NULL;
    }
    return target;
}

// The same flag means different things to different machines.
static void settle_features(Options *options) {
    bool has_foreign =
        (options->forces_landings || options->signed_plt) && !machine.landing_feature;
    if (!machine.levels_property) {
        has_foreign |= options->forced_features || options->needed_levels || options->split_plt;
        options->forced_features = options->needed_levels = 0;
        options->split_plt = false;
    }
    if (has_foreign)
        report_warning("the keywords of -z for another processor than %s are ignored",
                       machine.target->name);
    options->forced_features |= options->forces_landings ? machine.landing_feature : 0;
}

static void choose_target(Loader *loader) {
    Options *options = &loader->link->options;
    const Target *target = options->emulated ? options->emulated : options->formatted;
    if (options->formatted && options->formatted != target)
        fatal("--oformat %s does not suit -m %s; link for one target, and convert with objcopy -O",
              machines[options->formatted->architecture]->format, target->emulation);
    target = target ? target : target_of_first(loader, REQUEST_FILE);
    target = target ? target : target_of_first(loader, REQUEST_SCRIPT);
    use_target(target ? target : target_by_program_name(options->called_as));
    if (!options->has_page_size)
        options->page_size = machine.target->page_size;
    options->separate_code |= machine.separates_code && !options->may_share_code;
    settle_features(options);
}

static void answer_questions(const Link *link) {
    const Options *options = &link->options;
    if (options->show_sysroot && *options->sysroot)
        put_format(standard_output(), "%s\n", options->sysroot);
    if (options->show_format)
        put_format(standard_output(), "%s\n", options->raw_output ? "binary" : machine.format);
    if (options->verbose && has_script(options))
        put_search_path(standard_output(), link);
    else if (options->verbose)
        put_usual_script(standard_output(), link);
}

void load_inputs(Link *link) {
    Options *options = &link->options;
    // Our threads seldom call malloc, and a heap for each would use up a limited address space.
    mallopt(M_ARENA_MAX, 1);
    Loader loader = {.link = link};
    // Under -flto, the first link has given these warnings.
    diag_is_muted = options->no_warnings || options->replacements_file;
    choose_target(&loader);
    complete_search_path(options);
    answer_questions(link);
    if (!options->requests.count) // the user only wanted to be told
        program_exit();
    add_option_symbols(link);
    parse_definitions(link);
    if (!has_script(options))
        set_usual_entry(link);
    read_named_files(link, &loader.sources);
    load_requests(&loader, &options->requests);
    catch_up(&loader);
    if (link->script.has_sections && !has_script(options)) // GNU ld would add it to its own
        fatal("a linker script among the inputs has SECTIONS; give it with -T to replace the usual "
              "layout, or end it with INSERT to add to that");
    load_files_in_rules(&loader);
    set_usual_entry(link);
    catch_up(&loader);
    forget_answered(&loader);
    if (options->replacements_file)
        load_replacements(&loader);
    reopen_libraries(link);
    catch_up(&loader);
    if (!options->output) // not even a script named one
        options->output = "a.out";
    finish_libraries(link);
    read_symbol_lists(link);
    finish_pass(link);
}
