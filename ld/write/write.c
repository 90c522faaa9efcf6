// Writing the output. It is put together in an image, each file's share by one thread. The image is
// ordinary memory, or where that is quicker the file's own pages; debug information goes past it,
// as streams.c explains. The file gets its name only at the end, so a failure at any point leaves
// nothing behind.
#include "ld/write/write.h"
#include "ld/define/define.h"
#include "ld/input/contents.h"
#include "ld/layout/layout.h"
#include "ld/messages/messages.h"
#include "ld/relocate/relocate.h"
#include "ld/sections/cuts.h"
#include "ld/sections/lists.h"
#include "ld/shrink/shrink.h"
#include "ld/synthetic/synthetic.h"

#include <sys/mman.h>

enum { WORTH_MAPPING = 4 << 20, WORTH_UNMAPPING = 512 << 10 };

// ---- What a script writes

// A pattern's bytes are written most significant first.
static void fill(char *image, uint64_t start, uint64_t end, const Statement *filler) {
    for (uint64_t at = start; at < end; at++) {
        unsigned place = (at - start) % filler->width;
        image[at] = filler->pattern ? filler->pattern[place]
                                    : (char)(filler->value >> 8 * (filler->width - 1 - place));
    }
}

static void fill_before_member(char *image, InputSection *member, const Statement *pattern) {
    fill(image, member->offset - member->padding, member->offset, pattern);
    member->padding = 0;
}

// The gaps before the objects' sections wait for write_section, which is about to touch those
// pages.
static void fill_before_members(const Link *link, char *image, Rule *rule,
                                const Statement *pattern) {
    rule->filler = pattern;
    for (size_t i = 0; i < rule->members.count; i++)
        if (rule->members.items[i]->file == link->internal)
            fill_before_member(image, rule->members.items[i], pattern);
}

static void write_script_contents(const Link *link, const OutputSection *output) {
    if (!is_written(output))
        return;
    char *image = link->image + output->offset;
    const Statement *pattern = NULL;
    for (size_t i = 0; i < output->script->body.count; i++) {
        const Statement *statement = output->script->body.items[i];
        if (statement->kind == STATEMENT_FILL)
            pattern = statement;
        else if (statement->kind == STATEMENT_DATA)
            memcpy(image + statement->start, &statement->value, statement->width);
        else if (pattern && statement->rule)
            fill_before_members(link, image, statement->rule, pattern);
        else if (pattern)
            fill(image, statement->start, statement->end, pattern);
        else if (!statement->rule && output->flags & SHF_EXECINSTR && !link->options.raw_output)
            machine.fill_with_nops(image + statement->start, statement->end - statement->start);
    }
}

// ---- What the inputs bring

static void copy_section(const Link *link, const InputSection *section) {
    if (section->shape == SHAPE_MERGED)
        copy_pieces(link, section);
    else if (section->shape == SHAPE_FRAMES)
        copy_frames(link, section);
    else if (section->shape == SHAPE_CUT)
        copy_cut_section(link, section);
    else if (section->data)
        memcpy(section_image(link, section), section->data, section->size);
}

static void write_section(Link *link, InputSection *section) {
    if (section->output->stream)
        stage_section(link, section);
    if (section->padding && section->rule && section->rule->filler)
        fill_before_member(link->image + section->output->offset, section, section->rule->filler);
    // .init runs on from one piece into the next.
    if (section->padding && section->output->flags & SHF_EXECINSTR)
        machine.fill_with_nops(section_image(link, section) - section->padding, section->padding);
    copy_section(link, section);
    if (section->relocation_count && !is_relocatable(link))
        relocate_section(link, section);
    if (section->relocation_count && section->output->relocation_table)
        copy_relocations(link, section);
    if (section->output->is_hashed_by_member)
        hash_member(link, section);
}

static void prefetch_for_writing(const InputFile *file) {
    enum { FIRST_BYTES = 512 }; // the processor sees for itself that more will follow
    prefetch_sections(file);
    prefetch_symbols(file);
    for (size_t i = 0; i < file->stored_sections; i++) {
        const InputSection *section = &file->section_store[i];
        if (section->is_live && section->data) {
            prefetch_bytes(section->data, MIN(section->size, FIRST_BYTES));
            prefetch_relocations(section);
        }
    }
}

static void write_file(Link *link, InputFile *file) {
    prefetch_for_writing(file);
    for (uint32_t i = 0; i < file->section_count; i++) {
        InputSection *section = live_section(file, i);
        if (section && is_written(section->output))
            write_section(link, section);
    }
    write_frame_table_entries(link, file);
    if (link->made.symbols)
        write_symbols(link, file);
    // The kernel is quicker at this while its own records of the pages are in the cache.
    if (file->is_mapped && file->size >= WORTH_UNMAPPING)
        return_pages((Text){file->bytes, file->size});
}

// ---- The whole

static void open_output(Link *link) {
    link->output =
        output_open(link->options.output, is_relocatable(link) ? OUTPUT_PLAIN : OUTPUT_EXECUTABLE);
}

static void create_image(Link *link) {
    if (link->file_size < WORTH_MAPPING || may_shrink(link)) {
        link->image = permanent(link->file_size, 1);
        return;
    }
    open_output(link);
    link->image = permanent_huge_pages(link->file_size);
    choose_streams(link);
    uint64_t unbroken = link->streamed.count ? link->streamed.items[0]->offset : link->file_size;
    link->mapped_size = output_map(link->output, link->image, unbroken);
}

// Sorting the table of frames takes about as long as all the others.
static void write_tables(void *context, size_t index) {
    Link *link = context;
    if (index) {
        finish_frame_table(link);
        return;
    }
    flush_streams(link);
    write_thunks(link);
    write_groups(link);
    write_got_and_plt(link);
    write_dynamic_sections(link);
}

void fill_image(Link *link) {
    link->entry_address = find_entry_address(link);
    create_image(link);
    plan_build_id(link);
    for (size_t i = 0; i < link->script.sections.count; i++)
        write_script_contents(link, link->script.sections.items[i]);
    for_each_object(link, write_file);
    parallel_for(2, write_tables, link);
    report_uses(link);
    finish_pass(link);
}

static void write_rest_of_image(Link *link) {
    if (!link->output)
        open_output(link);
    if (!link->output->temporary) {
        output_write(link->output, link->image, link->file_size);
        return;
    }
    uint64_t at = link->mapped_size;
    for (size_t i = 0; i < link->streamed.count; i++) {
        const OutputSection *output = link->streamed.items[i];
        output_write_at(link->output, link->image + at, output->offset - at, at);
        at = output->offset + output->size;
    }
    output_write_at(link->output, link->image + at, link->file_size - at, at);
}

void write_output(Link *link) {
    if (!link->options.raw_output) {
        if (link->options.compression)
            compress_debug_sections(link);
        write_headers(link);
    }
    write_build_id(link);
    return_all_pages((Text){link->image, link->mapped_size});
    write_rest_of_image(link);
    if (link->mapped_size) // a program cannot be run while it is mapped for writing
        munmap(link->image, link->mapped_size);
    output_close(link->output);
}
