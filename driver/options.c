// The command line is read once, from left to right. The table says what each option means; this
// file carries that out. Files and linker options go in one list, because their order matters.
#include "driver/options.h"

#include "driver/language.h"
#include "driver/long_options.h"
#include "driver/option_table.h"
#include "driver/parameters.h"
#include "driver/specs/specs.h"
#include "lib/c/tuning.h"
#include "lib/diag/warning.h"
#include "lib/target/processor.h"

typedef struct Reader {
    Request request;
    char **next;
    Language language; // from the last -x
} Reader;

static void send(Request *request, unsigned destinations, const char *word) {
    static const Destination stages[STAGE_LD] = {
        [STAGE_CPP] = TO_CPP, [STAGE_CC1] = TO_CC1, [STAGE_AS] = TO_AS};
    for (Stage stage = STAGE_CPP; stage < STAGE_LD; stage++)
        if (destinations & stages[stage])
            VECTOR_PUSH(request->options[stage], word);
    if (destinations & TO_LD)
        VECTOR_PUSH(request->inputs, (Input){word, LANGUAGE_LINK_OPTION});
    if (destinations & TO_LISTING)
        VECTOR_PUSH(request->listing_options, word);
}

// In -Wp,-MD,FILE, as Linux's makefiles write it, the second word is the dependency file.
static void send_list(Request *request, unsigned destinations, const char *list) {
    char *rest = text_to_string(text_of(list));
    for (const char *word; (word = strsep(&rest, ","));) {
        if (*word)
            send(request, destinations, word);
        bool names_file = string_equal(word, "-MD") || string_equal(word, "-MMD");
        if (destinations == TO_CPP && names_file && rest && *rest != '-') {
            send(request, destinations, "-MF");
            request->switches |= SWITCH_DEPENDENCY_FILE;
        }
    }
}

static void take_back(Strings *words, OptionId id) {
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++)
        if (shared_option_find(words->items[i], TO_BOTH).id != id)
            words->items[kept++] = words->items[i];
    words->count = kept;
}

// `value` is inside `argument` if the two were joined.
static void pass(Request *request, const Option *option, const char *argument, const char *value) {
    bool is_separate = option->form != FORM_FLAG && value != argument + strlen(option->name);
    send(request, option->destinations, option->text ? option->text : argument);
    if (is_separate)
        send(request, option->destinations, value);
}

static void set_switch(Request *request, Switch which, bool is_on) {
    request->switches = is_on ? request->switches | which : request->switches & ~which;
}

// A few of the stages' options matter to the driver too.
static void pass_shared(Request *request, const Option *option, const char *argument,
                        const char *value) {
    switch (option->id) {
    case OPTION_TARGET:
        request->switches |= SWITCH_TELL_TARGET;
        return; // each stage in its own way
    case OPTION_OPTIMIZATION:
    case OPTION_MATH_LIBERTY:
    case OPTION_MATH_DUTY:
        take_math_option(&request->math, (GivenOption){option->id, option->value, argument, value});
        break;
    case OPTION_WORD_BITS:
        take_back(&request->options[STAGE_CPP], option->id);
        take_back(&request->options[STAGE_CC1], option->id);
        if (option->value == 16)
            break;
        return; // the target says the rest
    case OPTION_PIC:
    case OPTION_PIE:
        request->features.habits &= ~(uint64_t)IS_POSITION_INDEPENDENT;
        request->features.habits |= option->value ? IS_POSITION_INDEPENDENT : 0;
        break;
    case OPTION_THREADS: request->switches |= SWITCH_THREADS; break;
    case OPTION_PROFILE_ARCS:
    case OPTION_PROFILE_GENERATE:
    case OPTION_PROFILE_USE:
    case OPTION_PROFILE_BRANCHES:
    case OPTION_PROFILE_NOTES: request->switches |= SWITCH_COUNTS; break;
    case OPTION_PROFILE_CALLS: request->switches |= SWITCH_GPROF; break;
    case OPTION_RULE:
        if (option->value & RULE_ALONE)
            request->last_stage = STAGE_CPP;
        else
            request->switches |= SWITCH_DEPENDENCIES;
        break;
    case OPTION_RULE_FILE: request->switches |= SWITCH_DEPENDENCY_FILE; break;
    case OPTION_RULE_TARGET:
    case OPTION_QUOTED_RULE_TARGET: request->switches |= SWITCH_DEPENDENCY_TARGET; break;
    case OPTION_CHECK_TYPES: set_switch(request, SWITCH_NO_TYPE_CHECKS, !option->value); break;
    case OPTION_DEBUG_LEVEL:
        request->debug_level = debug_level_after(request->debug_level, option->name, option->value);
        set_switch(request, SWITCH_DEBUG, option->value);
        break;
    case OPTION_DWARF_VERSION:
        request->dwarf_version = option->value;
        request->switches |= SWITCH_DEBUG;
        break;
    case OPTION_SPLIT_DWARF: set_switch(request, SWITCH_SPLIT_DWARF, option->value); break;
    case OPTION_FILE_PREFIX_MAP:
    case OPTION_DEBUG_PREFIX_MAP: VECTOR_PUSH(request->debug_prefix_maps, value); break;
    default: break;
    }
    pass(request, option, argument, value);
}

static void report_unknown(const Target *target, const char *argument) {
    const Tuning *tuning = tuning_find(target, argument);
    if (tuning) {
        report_error("'%s' is not supported: the value must be %s", argument, tuning->values);
        return;
    }
    char *nearest = option_nearest(target, argument);
    if (nearest)
        report_error("unrecognized command-line option '%s'; did you mean '%s'?", argument,
                     nearest);
    else
        report_error("unrecognized command-line option '%s'", argument);
    free(nearest);
}

static bool is_option_of(const Target *target, const char *argument) {
    FeatureChoices features = default_features(target);
    return processor_of(target)->take_option(&features, argument) ||
           is_tuning_option(target, argument) ||
           (target_is_x86(target) && shared_option_find(argument, TO_BOTH).id);
}

static bool report_foreign(const Target *target, const char *argument) {
    if (ends_with(argument, "=native"))
        return false;
    for (size_t i = 0; i < ARCHITECTURE_COUNT; i++) {
        const Target *other = all_targets[i];
        if ((target_is_x86(other) && target_is_x86(target)) || !is_option_of(other, argument))
            continue;
        report_error("'%s' is not supported for %s; it is an option for --target=%s", argument,
                     target->name, other->triple);
        return true;
    }
    return false;
}

static void pass_processor_option(Request *request, const Option *option, const char *argument) {
    const Processor *processor = processor_of(request->target);
    const char *reason;
    if (processor->take_option(&request->features, argument))
        send(request, option->destinations, argument);
    else if (processor->explain_refusal && (reason = processor->explain_refusal(argument)))
        report_error("'%s' is not supported for %s: %s", argument, request->target->name, reason);
    else if (report_foreign(request->target, argument))
        return;
    else if (ends_with(option->name, "=") || starts_with(argument, "-march="))
        report_error("'%s' is not supported: there is no such %s processor", argument,
                     request->target->name);
    else
        report_unknown(request->target, argument);
}

// Only these change a program: which functions -fstack-protector guards, and which hooks
// -fsanitize=thread calls.
static void pass_parameter(Request *request, const char *argument, const char *assignment) {
    check_parameter(assignment);
    note_sanitizer_parameter(&request->sanitizer_wishes, assignment);
    if (starts_with(assignment, "ssp-buffer-size=") || starts_with(assignment, "tsan-"))
        send(request, TO_CC1, argument);
}

static void read_option(Reader *reader, const char *argument);

static void act(Reader *reader, const Option *option, const char *argument, const char *value) {
    Request *request = &reader->request;
    switch (option->action) {
    case ACTION_PASS: pass(request, option, argument, value); break;
    case ACTION_PASS_VALUE: send(request, option->destinations, value); break;
    case ACTION_PASS_LIST: send_list(request, option->destinations, value); break;
    case ACTION_WARNING:
        warning_take_option(argument);
        send(request, TO_BOTH, argument);
        break;
    case ACTION_SILENCE:
        warning_take_option(argument);
        send(request, TO_BOTH, argument);
        send(request, TO_AS, "-W"); // the assembler's word for it
        break;
    case ACTION_LIBRARY: send(request, TO_LD, format_string("-l%s", value)); break;
    case ACTION_STOP:
        request->last_stage = MIN(request->last_stage, option->stage);
        send(request, option->destinations, argument);
        break;
    case ACTION_SHARED: pass_shared(request, option, argument, value); break;
    case ACTION_UNDO:
        take_back(&request->options[STAGE_CPP], option->id);
        take_back(&request->options[STAGE_CC1], option->id);
        break;
    case ACTION_ALIAS: read_option(reader, format_string("%s%s", option->text, value)); break;
    case ACTION_SUBSTITUTE:
        report_warning("mini has no '%s', and takes it for '%s'", argument, option->text);
        read_option(reader, option->text);
        break;
    case ACTION_REFUSE: report_error("'%s' is not supported: %s", argument, option->text); break;
    case ACTION_PROCESSOR: pass_processor_option(request, option, argument); break;
    case ACTION_CHECKS:
        if (!checks_take_option(&request->checks, argument))
            report_unknown(request->target, argument);
        send(request, option->destinations, argument);
        break;
    case ACTION_PARAMETER: pass_parameter(request, argument, value); break;
    case ACTION_QUERY: request->query = argument; break;
    case ACTION_OUTPUT: request->output = value; break;
    case ACTION_LANGUAGE: reader->language = language_named(value); break;
    case ACTION_PREFIX: VECTOR_PUSH(request->prefixes, value); break;
    case ACTION_LINKER: request->linker = string_equal(value, "mini") ? NULL : value; break;
    case ACTION_LTO_JOBS:
        if (!is_tuning_option(request->target, argument))
            report_unknown(request->target, argument);
        request->lto_jobs = value;
        break;
    case ACTION_SYSROOT: request->sysroot = value; break;
    case ACTION_LIBRARY_FOLDER: VECTOR_PUSH(request->library_folders, value); break;
    }
}

static void read_option(Reader *reader, const char *argument) {
    const Option *option = option_find(reader->request.target, argument);
    if (!option) {
        UsualSpelling usual = usual_spelling(argument, *reader->next);
        reader->next += usual.took_next;
        if (usual.word && option_find(reader->request.target, usual.word))
            read_option(reader, usual.word);
        else
            report_unknown(reader->request.target, argument);
        return;
    }
    const char *value = argument + strlen(option->name);
    if (option_takes_next_word(option, argument)) {
        if (!*reader->next) {
            report_error("missing argument to '%s'", argument);
            return;
        }
        value = *reader->next++;
    }
    diag_take_option(argument);
    reader->request.switches = (reader->request.switches & ~option->clears) | option->sets;
    act(reader, option, argument, value);
}

// This waits until all options are known, since -E and -fpreprocessed may follow the file.
static void settle_language(const Request *request, Input *input) {
    if (input->language == LANGUAGE_BY_SUFFIX && string_equal(input->text, "-")) {
        if (request->last_stage != STAGE_CPP)
            report_error("standard input has no suffix to tell its language; put -x c before '-'");
        input->language = LANGUAGE_C;
    }
    if (input->language == LANGUAGE_BY_SUFFIX)
        input->language = language_of_file(input->text);
    if (input->language == LANGUAGE_C && request_has(request, SWITCH_PREPROCESSED) &&
        request->last_stage != STAGE_CPP)
        input->language = LANGUAGE_PREPROCESSED;
    if (request->target->is_bare && request->last_stage != STAGE_CPP &&
        language_needs_stage(input->language, STAGE_CC1))
        report_error("%s: " ONLY_ASSEMBLY, input->text, request->target->name);
}

Request read_options(char **argv) {
    Reader reader = {.request = {.last_stage = STAGE_LD, .sysroot = ""}};
    Request *request = &reader.request;
    request->target = chosen_target(argv);
    argv = apply_specs(request, argv);
    if (request->specs)
        request->target = chosen_target(argv);
    reader.next = argv + 1;
    set_switch(request, SWITCH_TELL_TARGET, request->target != target_default());
    request->features = default_features(request->target);
    if (request->target->is_bare)
        request->switches |= NO_STANDARD_FILES | SWITCH_NO_PIE | SWITCH_STATIC;
    else
        request->features.habits |= IS_POSITION_INDEPENDENT;
    while (*reader.next) {
        const char *argument = *reader.next++;
        if (argument[0] == '-' && argument[1])
            read_option(&reader, argument);
        else
            VECTOR_PUSH(request->inputs, (Input){argument, reader.language});
    }
    for (size_t i = 0; i < request->inputs.count; i++)
        settle_language(request, &request->inputs.items[i]);
    refuse_sanitizer_parameters(request->sanitizer_wishes, &request->checks);
    if (!diag_error_count)
        refuse_conflicts(request->target, &request->features);
    return *request;
}
