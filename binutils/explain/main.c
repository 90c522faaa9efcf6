// mini-explain follows a program from its source to its addresses. It has no compiler or linker of
// its own: it runs the real tools, reads the files that they write, and shows what it finds, in a
// terminal or as a web page. Start with model.h.
#include "binutils/common/command/print.h"
#include "binutils/explain/build/build.h"
#include "binutils/explain/calls/calls.h"
#include "binutils/explain/frame/frame.h"
#include "binutils/explain/journey.h"
#include "binutils/explain/page/page.h"
#include "binutils/explain/request.h"
#include "lib/base/file.h"
#include "lib/base/heap.h"
#include "lib/base/quote.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"
#include "lib/elf/identify.h"

// A lone argument that is already linked is shown as it is.
static Module *open_linked_program(Strings arguments) {
    File file;
    const char *path = arguments.count == 1 ? arguments.items[0] : NULL;
    if (!path || !file_read_regular(&file, path) ||
        identify_file(path, file.bytes, file.size) != FILE_ELF)
        return NULL;
    Module *module = module_open(path, (Text){file.bytes, file.size});
    if (!module)
        program_exit();
    if (module->kind == MODULE_OBJECT)
        return NULL;
    if (!target_of_object(&module->object))
        fatal("%s is not a program for one of mini's targets, such as %s", path,
              target_default()->name);
    module->kind = MODULE_PROGRAM;
    return module;
}

// With no view asked for, a build makes a page and anything else a chart.
static void choose_default_view(Request *request, bool builds) {
    if (request->lines.count && !builds)
        fatal("--line needs the source files, so that it can build them");
    if ((request->frames.count || request->calls.count) && !request->arguments.count)
        fatal("--frame and --call need a program or its source files");
    if (request->page_path || request->frames.count || request->calls.count ||
        request->lines.count || request->addresses.count || request->wants_chart)
        return;
    if (builds)
        request->page_path = "build.html";
    else
        request->wants_chart = true;
}

static void print_views(const Request *request, const Build *build, const Space *space) {
    size_t printed = 0;
    for (size_t i = 0; i < request->lines.count; i++) {
        put_string(standard_output(), printed++ ? "\n" : "");
        print_journey(build, request->lines.items[i].path, request->lines.items[i].number);
    }
    for (size_t i = 0; build->program && i < request->frames.count; i++) {
        put_string(standard_output(), printed++ ? "\n" : "");
        print_frame(build, request->frames.items[i]);
    }
    for (size_t i = 0; build->program && i < request->calls.count; i++) {
        put_string(standard_output(), printed++ ? "\n" : "");
        print_call(build, request->calls.items[i]);
    }
    if (space && request->wants_chart) {
        put_string(standard_output(), printed++ ? "\n" : "");
        print_chart(space);
    }
    for (size_t i = 0; space && i < request->addresses.count; i++) {
        put_string(standard_output(), printed++ ? "\n" : "");
        print_address(space, request->addresses.items[i]);
    }
}

static const char *make_title(Strings arguments, const Space *space) {
    Buffer title = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        put_string(&title, i ? " " : "");
        put_shell_word(&title, arguments.items[i]);
    }
    return arguments.count ? buffer_string(&title) : space->title;
}

int main(int argc, char **argv) {
    heap_use_huge_pages();
    Request request = read_request(argc, argv);
    Build build = {.program = open_linked_program(request.arguments)};
    bool builds = request.arguments.count && !build.program;
    choose_default_view(&request, builds);
    if (builds)
        build_and_read(&build, request.arguments, request.kept_folder);
    if (build.program)
        name_addresses(&build);

    Space space = {0};
    if (request.process)
        space = space_of_process(request.process);
    else if (build.program)
        space = space_of_program(build.program);
    const Space *known_space = space.title ? &space : NULL;

    print_views(&request, &build, known_space);
    if (request.page_path)
        write_page(request.page_path, make_title(request.arguments, &space), &build, known_space);
    program_exit();
}
