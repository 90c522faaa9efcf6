#include "binutils/objdump/source.h"

#include "binutils/common/command/demangle.h"
#include "binutils/common/lines/lines.h"
#include "lib/base/intern.h"
#include "lib/diag/diag.h"

// Comments and declarations make no code, so a line is shown with up to this many before it.
enum { CONTEXT_LINES = 5 };

typedef struct SourceFile {
    Interned path;
    bool is_sought;
    File file;
    VECTOR(Text) lines; // none if the file was not found
    unsigned last_shown, greatest_shown;
} SourceFile;

struct Source {
    const Image *image;
    const Settings *settings;
    Lines *lines;
    SourceFrame previous;
    const Part *previous_part;
    Interner files;
    const char *shown_path; // as the DWARF gave it
    SourceFile *shown_file;
    VECTOR(SourceFile *) opened;
    Buffer path;
};

Source *source_open(const Image *image) {
    if (!image->object)
        return NULL;
    Source *source = allocate(sizeof *source);
    *source = (Source){.image = image,
                       .settings = image->settings,
                       .lines = lines_open(image->object),
                       .files = {.record_size = sizeof(SourceFile)}};
    lines_ignore_dynamic_symbols(source->lines);
    return source;
}

void source_close(Source *source) {
    if (!source)
        return;
    for (size_t i = 0; i < source->opened.count; i++) {
        file_release(&source->opened.items[i]->file);
        VECTOR_FREE(source->opened.items[i]->lines);
    }
    VECTOR_FREE(source->opened);
    free(source->files.slots);
    arena_release(&source->files.arena);
    buffer_free(&source->path);
    lines_close(source->lines);
    free(source);
}

static void split_lines(SourceFile *file) {
    const char *at = file->file.bytes, *end = at + file->file.size;
    while (at < end) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        VECTOR_PUSH(file->lines, (Text){start, at - start});
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
}

// The path comes from the file being read, and might name a device or a pipe.
static bool try_path(Source *source, SourceFile *file, const char *path) {
    if (!file_read_regular(&file->file, path))
        return false;
    struct stat program;
    if (stat(source->image->input->path, &program) == 0 &&
        file->file.status.st_mtime > program.st_mtime)
        report_warning("%s has changed since %s was made", path, source->image->input->name);
    split_lines(file);
    VECTOR_PUSH(source->opened, file);
    return true;
}

static SourceFile *find_file(Source *source, const char *path) {
    SourceFile *file = intern(&source->files, text_of(path));
    if (file->is_sought)
        return file;
    file->is_sought = true;
    bool is_found = try_path(source, file, path);
    const Strings *folders = &source->settings->source_folders;
    for (size_t i = 0; !is_found && i < folders->count; i++) {
        char *other = format_string("%s/%s", folders->items[i], path_base_name(path));
        is_found = try_path(source, file, other);
        free(other);
    }
    return file;
}

// A terminal gets no control characters from the file but tabs.
static void put_source_line(Buffer *out, Text line) {
    for (const char *tab; (tab = memchr(line.bytes, '\t', line.length));) {
        put_name_text(out, (Text){line.bytes, tab - line.bytes});
        put_char(out, '\t');
        line = (Text){tab + 1, line.bytes + line.length - tab - 1};
    }
    put_name_text(out, line);
    put_char(out, '\n');
}

static void show_text(Source *source, SourceFile *file, unsigned line) {
    if (line == file->last_shown)
        return;
    size_t first = line > CONTEXT_LINES ? line - CONTEXT_LINES : 1;
    if (source->settings->from_file_start && !file->last_shown)
        first = 1;
    else if (file->greatest_shown >= first)
        first = MIN(file->greatest_shown + 1, line);
    for (size_t i = first; i <= line && i <= file->lines.count; i++) {
        put_string(source->image->out, source->settings->source_comment);
        put_source_line(source->image->out, file->lines.items[i - 1]);
    }
    file->last_shown = line;
    file->greatest_shown = MAX(file->greatest_shown, line);
}

// Applies --prefix and --prefix-strip.
static const char *moved_path(Source *source, const char *path) {
    if (!path || path[0] != '/' || !source->settings->source_prefix)
        return path;
    for (unsigned i = 0; i < source->settings->prefix_strip && strchr(path + 1, '/'); i++)
        path = strchr(path + 1, '/');
    Buffer *moved = &source->path;
    moved->length = 0;
    put_string(moved, source->settings->source_prefix);
    while (moved->length && moved->bytes[moved->length - 1] == '/')
        moved->length--;
    put_string(moved, path);
    return buffer_string(moved);
}

static void put_place(Buffer *out, const char *path, unsigned line) {
    put_name_with_carets(out, text_of(path ? path : "???"));
    put_char(out, ':');
    put_unsigned(out, line);
}

// One instruction's strings are nearly always the very ones of the instruction before.
static bool differs(const char *a, const char *b) {
    return a != b && !string_equal(a, b);
}

static bool is_new_function(const Source *source, const char *function) {
    const char *previous = source->previous.function;
    return function && *function && (!previous || differs(function, previous));
}

static void show_function(const Source *source, const char *function, bool demangles) {
    char *plain = demangles ? demangle(function) : NULL;
    put_name_with_carets(source->image->out, text_of(plain ? plain : function));
    put_string(source->image->out, plain ? ":\n" : "():\n");
    free(plain);
}

static void show_line_if_new(Source *source, const SourceFrame *frame, const char *path) {
    SourceFrame *previous = &source->previous;
    bool is_new_file = frame->file && previous->file && differs(frame->file, previous->file);
    if (frame->line && (frame->line != previous->line || is_new_file ||
                        frame->discriminator != previous->discriminator)) {
        Buffer *out = source->image->out;
        put_place(out, path, frame->line);
        put_discriminator(out, frame);
        put_char(out, '\n');
        previous->file = frame->file;
        previous->line = frame->line;
    }
    previous->discriminator = frame->discriminator;
}

static void show_place(Source *source, SourceFrames frames, const char *path) {
    Buffer *out = source->image->out;
    const SourceFrame *frame = frames.items;
    if (is_new_function(source, frame->function)) {
        show_function(source, frame->function, source->settings->demangle);
        source->previous.function = frame->function;
        source->previous.line = 0;
    }
    show_line_if_new(source, frame, path);
    for (size_t i = 1; source->settings->inlines && i < frames.count; i++) {
        put_string(out, "inlined by ");
        put_place(out, frames.items[i].file, frames.items[i].line);
        put_string(out, " (");
        put_name_with_carets(out,
                             text_of(frames.items[i].function ? frames.items[i].function : ""));
        put_string(out, ")\n");
    }
}

static SourceFrames find_frames(const Source *source, const Part *part, uint64_t offset) {
    if (!part->section)
        return (SourceFrames){0};
    return lines_find(source->lines, part->section, part->section->header.sh_addr + offset);
}

void source_show(Source *source, const Part *part, uint64_t offset) {
    SourceFrames frames = find_frames(source, part, offset);
    if (!frames.count)
        return;
    const char *path = moved_path(source, frames.items->file);
    if (source->settings->line_numbers)
        show_place(source, frames, path);
    if (!source->settings->source || !path || !frames.items->line)
        return;
    if (frames.items->file != source->shown_path)
        source->shown_file = find_file(source, path);
    source->shown_path = frames.items->file;
    show_text(source, source->shown_file, frames.items->line);
}

void source_show_for_relocation(Source *source, const Part *part, uint64_t offset) {
    SourceFrames frames = find_frames(source, part, offset);
    if (part != source->previous_part)
        source->previous = (SourceFrame){0};
    source->previous_part = part;
    if (!frames.count)
        return;
    const SourceFrame *frame = frames.items;
    if (is_new_function(source, frame->function)) {
        show_function(source, frame->function, false);
        source->previous.function = frame->function;
    }
    show_line_if_new(source, frame, frame->file);
}
