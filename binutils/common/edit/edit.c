// Taking a file through the editor: each object is read, put through the passes and written, and an
// archive is rebuilt from its edited members. The output is opened last, so a failure anywhere
// leaves the original as it was.
#include "binutils/common/edit/passes.h"

#include "binutils/common/command/print.h"
#include "binutils/common/command/threads.h"
#include "binutils/common/edit/raw.h"
#include "binutils/common/files/block.h"
#include "binutils/common/files/draft.h"
#include "lib/base/heap.h"
#include "lib/base/parallel.h"
#include "lib/elf/identify.h"

typedef struct Job {
    const Plan *plan;
    const char *input_path, *output_path;
    File file;
} Job;

typedef void Pass(Image *image);

static bool run_pass(Pass *pass, Image *image) {
    unsigned earlier_errors = diag_failure_count();
    pass(image);
    return diag_failure_count() == earlier_errors;
}

static void dump_sections(Image *image) {
    for (size_t i = 0; i < image->plan->dumped.count; i++) {
        const SectionFile *file = &image->plan->dumped.items[i];
        const ImageSection *section = live_section_named(image, file->section);
        if (!section || section->header.sh_type == SHT_NOBITS) {
            image_error(image, "there is no section %s with contents to dump", file->section);
            continue;
        }
        Output *output = output_open(file->path, OUTPUT_PLAIN);
        put_block(output, section->contents);
        output_close(output);
    }
}

static bool run_passes(const Job *job, Image *image) {
    if (!run_pass(load_image, image))
        return false;
    Text contents = {job->file.bytes, job->file.size};
    unsigned earlier_errors = diag_failure_count();
    if (job->plan->raw_input == RAW_BINARY)
        add_binary_input(image, job->input_path, contents);
    else if (job->plan->raw_input)
        add_records_input(image, contents);
    if (diag_failure_count() != earlier_errors)
        return false;
    if (!run_pass(dump_sections, image) || !run_pass(choose_sections, image) ||
        !run_pass(change_sections, image) || !run_pass(compress_sections, image))
        return false;
    if (job->plan->raw_output)
        return run_pass(job->plan->raw_output == RAW_BINARY ? encode_binary : encode_records,
                        image);
    return run_pass(edit_symbols, image) && run_pass(number_sections, image) &&
           run_pass(lay_out, image) && run_pass(encode_elf, image);
}

static void announce(const Job *job, const Object *object, Buffer *out) {
    const Plan *plan = job->plan;
    if (!plan->is_verbose)
        return;
    const char *own = format_of(object)->name, *chosen = plan->format ? plan->format->name : own;
    put_string(out, "copy from `");
    put_name(out, object->name);
    put_format(out, "' [%s] to `%s' [%s]\n",
               plan->raw_input ? raw_format_names[plan->raw_input] : own, job->output_path,
               plan->raw_output ? raw_format_names[plan->raw_output] : chosen);
}

static Output *open_output(const Job *job, bool is_program) {
    const struct stat *input = &job->file.status;
    struct stat old;
    if (stat(job->output_path, &old) == 0 && old.st_dev == input->st_dev &&
        old.st_ino == input->st_ino)
        return output_open(job->output_path, OUTPUT_EDITS_INPUT);
    return output_open(job->output_path, is_program ? OUTPUT_EXECUTABLE : OUTPUT_PLAIN);
}

static void close_output(const Job *job, Output *output) {
    output_flush(output);
    const struct stat *input = &job->file.status;
    if (job->plan->keeps_dates && output->temporary)
        futimens(output->descriptor, (struct timespec[]){input->st_atim, input->st_mtim});
    output_close(output);
}

static void edit_object(const Job *job, Text contents) {
    Object object;
    if (!object_open(&object, job->input_path, contents.bytes, contents.length))
        return;
    announce(job, &object, standard_output());
    Image image = {.plan = job->plan, .object = &object, .output_path = job->output_path};
    if (run_passes(job, &image)) {
        bool is_text = job->plan->raw_output > RAW_BINARY;
        Output *output = open_output(job, object.header.e_type != ET_REL && !is_text);
        write_spans(output, &image.spans);
        close_output(job, output);
    }
    image_free(&image);
    object_close(&object);
}

// The contents of a raw format are added to an object that is nothing but a header.
static void edit_binary(const Job *job) {
    const Format *format = job->plan->format ? job->plan->format : default_format();
    // The fields that are set lie at the same offsets in a 32-bit header.
    Elf64_Ehdr header = {.e_ident = ELFMAG};
    header.e_ident[EI_CLASS] = format->elf_class;
    header.e_ident[EI_DATA] = format->byte_order;
    header.e_ident[EI_VERSION] = EV_CURRENT;
    const Object order = {.is_big_endian = format->byte_order == ELFDATA2MSB};
    object_store(&order, &header.e_type, ET_REL, sizeof header.e_type);
    object_store(&order, &header.e_machine, format->machine, sizeof header.e_machine);
    object_store(&order, &header.e_version, EV_CURRENT, sizeof header.e_version);
    edit_object(job, (Text){(const char *)&header, sizeof header});
}

typedef struct ArchiveJob {
    const Job *job;
    DraftMember *members;
    Arena arenas[PARALLEL_MOST_THREADS]; // for the edited members
} ArchiveJob;

static void edit_member(void *context, size_t index, Buffer *out) {
    ArchiveJob *archive = context;
    const Job *job = archive->job;
    DraftMember *member = &archive->members[index];
    char *name = format_string("%s(%s)", job->input_path, member->name);
    Text contents = member->contents;
    Object object;
    if (identify_file(member->name, contents.bytes, contents.length) != FILE_ELF) {
        report_warning("%s is not an ELF file, and is copied as it is", name);
    } else if (object_open(&object, name, contents.bytes, contents.length)) {
        announce(job, &object, out);
        Image image = {.plan = job->plan, .object = &object};
        Arena *arena = &archive->arenas[parallel_thread];
        arena_expect(arena, job->file.size / parallel_thread_count());
        if (run_passes(job, &image))
            member->contents = join_spans(&image.spans, arena);
        image_free(&image);
        object_close(&object);
    }
    if (!job->plan->keeps_stamps)
        member->stamp = PLAIN_STAMP;
    free(name);
}

static void edit_archive(const Job *job) {
    unsigned earlier_errors = diag_failure_count();
    Draft draft = {.keeps_stamps = job->plan->keeps_stamps};
    if (!draft_load(&draft, job->input_path, &job->file))
        return;
    if (draft.is_thin || job->plan->raw_output) {
        report_error("%s is %s archive; name its members instead", job->input_path,
                     draft.is_thin ? "a thin" : "an");
        return;
    }
    ArchiveJob archive = {.job = job, .members = draft.members.items};
    bool needs_order = job->plan->dumped.count; // each member writes the same files
    for_each_part(draft.members.count, needs_order ? 0 : job->file.size, edit_member, &archive,
                  standard_output());
    draft.has_index = job->plan->stripping != STRIP_ALL && draft.has_index;
    if (diag_failure_count() == earlier_errors) {
        Output *output = open_output(job, false);
        if (draft_write(&draft, output))
            close_output(job, output);
        else
            output_discard(output);
    }
    VECTOR_FREE(draft.members);
    for (size_t i = 0; i < COUNT_OF(archive.arenas); i++)
        arena_release(&archive.arenas[i]);
}

// Records need not be named with -I, and unless told otherwise we write what we read.
static void settle_formats(Plan *plan, Text contents) {
    if (!plan->raw_input)
        plan->raw_input = recognise_records(contents);
    if (!plan->format && !plan->raw_output)
        plan->raw_output = plan->raw_input;
    if ((plan->gap_fill || plan->pad_to) && !plan->raw_output)
        fatal("--gap-fill and --pad-to are supported only with -O binary, ihex, srec or verilog");
}

void edit_file(const Plan *given, const char *input_path, const char *output_path) {
    Plan plan = *given;
    Job job = {.plan = &plan, .input_path = input_path, .output_path = output_path};
    if (!input_read(&job.file, input_path))
        return;
    settle_formats(&plan, (Text){job.file.bytes, job.file.size});
    bool has_members = !plan.raw_input && is_archive(job.file.bytes, job.file.size);
    // Stripping everything needs next to no memory, and members' threads would queue for one heap.
    if (!has_members && plan.stripping != STRIP_ALL)
        heap_expect_input(job.file.size);
    if (plan.raw_input)
        edit_binary(&job);
    else if (has_members)
        edit_archive(&job);
    else
        edit_object(&job, (Text){job.file.bytes, job.file.size});
    file_release(&job.file);
}
