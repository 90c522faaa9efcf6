// Reading the command line. As with GNU ld, a long option may start with one dash or two, and take
// its value after '=' or as the next argument. With two, it may be cut short.
#include "ld/elf.h"
#include "ld/options/table.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

static bool has_name(const Option *option, Text wanted) {
    for (const char *name = option->names;; name++) {
        if (*name == *wanted.bytes && strncmp(name, wanted.bytes, wanted.length) == 0 &&
            (name[wanted.length] == ' ' || !name[wanted.length]))
            return true;
        if (!(name = strchr(name, ' ')))
            return false;
    }
}

static const Option *find_option(const OptionTable *table, Text name) {
    for (size_t i = 0; i < table->count && name.length; i++)
        if (has_name(&table->rows[i], name))
            return &table->rows[i];
    return NULL;
}

// The one option that has a name which starts so, or NULL.
static const Option *find_abbreviated(Text start) {
    const Option *found = NULL;
    for (size_t i = 0; i < option_table.count && start.length > 1; i++) {
        const Option *option = &option_table.rows[i];
        for (const char *name = option->names; name; name = strchr(name, ' ')) {
            name += *name == ' ';
            if (strncmp(name, start.bytes, start.length) != 0)
                continue;
            if (found)
                return NULL;
            found = option;
        }
    }
    return found;
}

static void request(Parser *parser, RequestKind kind, const char *name) {
    if (kind == REQUEST_GROUP_START)
        parser->group_depth++;
    if (kind == REQUEST_GROUP_END && parser->group_depth-- == 0)
        fatal("%s has no --start-group before it", parser->option);
    VECTOR_PUSH(parser->options.requests, (Request){kind, name, parser->shown_as, parser->mode});
    parser->shown_as = NULL;
}

static void pop_mode(Parser *parser) {
    if (!parser->saved_modes.count)
        fatal("--pop-state has no --push-state before it");
    parser->mode = VECTOR_POP(parser->saved_modes);
}

static void take_keyword(Parser *parser, const char *keyword);

static void apply(Parser *parser, const Option *option, const char *value) {
    if (value && !option->value)
        fatal("%s takes no value", parser->option);
    if (!value && needs_value(option))
        fatal("%s needs a value: %s", parser->option, option->value);
    void *field = (char *)parser + option->operand;
    switch (option->effect) {
    case SET: *(bool *)field = true; break;
    case CLEAR: *(bool *)field = false; break;
    case STRING: *(const char **)field = value ? value : "-"; break;
    case LIST: VECTOR_PUSH(*(Strings *)field, value); break;
    case NUMBER: *(uint64_t *)field = parse_option_number(parser, value, 0); break;
    case PRODUCT: parser->options.product = option->operand; break;
    case STACK: parser->options.stack = option->operand; break;
    case REQUEST: request(parser, option->operand, value); break;
    case CALL: option->call(parser, value); break;
    case KEYWORD: take_keyword(parser, value); break;
    case PUSH_MODE: VECTOR_PUSH(parser->saved_modes, parser->mode); break;
    case POP_MODE: pop_mode(parser); break;
    case VERSION: put_version(); program_exit();
    case HELP: print_help();
    case IGNORE: break;
    }
}

// Splits NAME=VALUE. The value is NULL if there is no '='.
static Text split_setting(const char *setting, const char **value) {
    const char *end = strchrnul(setting, '=');
    *value = *end ? end + 1 : NULL;
    return (Text){setting, end - setting};
}

// An unknown keyword is only a warning in GNU ld, and builds rely on that.
static void take_keyword(Parser *parser, const char *keyword) {
    const char *value;
    Text name = split_setting(keyword, &value);
    const Option *option = find_option(&keyword_table, name);
    parser->option = keyword;
    if (option)
        apply(parser, option, value);
    else
        report_warning("-z %s is not supported, and is ignored", keyword);
}

// Takes the option at arguments[0], and returns how many arguments it used.
static int take_option(Parser *parser, char **arguments) {
    const char *argument = parser->option = arguments[0], *value;
    bool has_one_dash = argument[1] != '-';
    Text name = split_setting(argument + (has_one_dash ? 1 : 2), &value);
    // -omagic has always meant a file called "magic", and -L=lib a folder under the sysroot.
    bool must_be_short = has_one_dash && (argument[1] == 'o' || name.length == 1);
    const Option *option = must_be_short ? NULL : find_option(&option_table, name);
    if (!option && has_one_dash) {
        option = find_option(&option_table, (Text){argument + 1, 1});
        value = argument[2] ? argument + 2 : NULL;
        if (option && value && !option->value)
            option = NULL;
    }
    if (!option && !has_one_dash)
        option = find_abbreviated(name);
    if (!option)
        fatal("unknown option '%s'; --help lists those that are supported", argument);
    bool takes_next = !value && needs_value(option) && arguments[1];
    apply(parser, option, takes_next ? arguments[1] : value);
    return takes_next ? 2 : 1;
}

static void settle_options(Options *options) {
    if (!is_power_of_two(options->page_size) || options->page_size > LARGEST_ALIGNMENT)
        fatal("-z max-page-size needs a power of two, no greater than 1 GiB");
    options->unpaged |= options->writable_text;
    options->relro &= !options->unpaged;
    options->separate_code &= !options->unpaged;
    options->strip_debug |= options->strip_all;
    const char *run_path = getenv("LD_RUN_PATH");
    if (!options->run_path.count && run_path && *run_path)
        VECTOR_PUSH(options->run_path, run_path);
    if (options->product == PRODUCT_RELOCATABLE) { // the next link needs all of these
        options->strip_all = options->discard_locals = options->gc_sections = false;
        options->frame_table = options->raw_output = false;
        options->build_id_size = 0;
    }
    if (options->emit_relocations && options->strip_all)
        fatal("--emit-relocs needs the symbol table, which -s leaves out");
    options->trace_files |= options->verbose;
    if (options->show_version || options->verbose) {
        put_version();
        standard_output_flush();
    } else if (!options->requests.count) {
        fatal("no input files");
    }
}

void parse_options(Options *options, int argc, char **argv) {
    Parser parser = {.options = {.sysroot = "",
                                 .init = "_init",
                                 .fini = "_fini",
                                 .gnu_hash = true,
                                 .relro = true,
                                 .separate_code = true,
                                 .page_size = HARDWARE_PAGE_SIZE}};
    for (int i = 1; i < argc;) {
        if (argv[i][0] != '-' || !argv[i][1])
            request(&parser, REQUEST_FILE, argv[i++]);
        else if (diag_take_option(argv[i]))
            i++;
        else
            i += take_option(&parser, argv + i);
    }
    while (parser.group_depth)
        request(&parser, REQUEST_GROUP_END, NULL);
    *options = parser.options;
    settle_options(options);
}
