// A file's suffix, or the -x before it, says where it joins the pipeline. Whatever has no known
// suffix is handed to the linker, which recognises its inputs by their contents.
#include "driver/language.h"

#include "lib/base/file.h"
#include "lib/diag/diag.h"

typedef struct LanguageFacts {
    const char *name, *suffix;
    unsigned stages;
} LanguageFacts;

enum { CPP = 1 << STAGE_CPP, CC1 = 1 << STAGE_CC1, AS = 1 << STAGE_AS, LD = 1 << STAGE_LD };

static const LanguageFacts languages[] = {
    [LANGUAGE_BY_SUFFIX] = {"none", NULL, 0},
    [LANGUAGE_C] = {"c", ".c", CPP | CC1 | AS | LD},
    [LANGUAGE_HEADER] = {"c-header", ".h", CPP | CC1},
    [LANGUAGE_PREPROCESSED] = {"cpp-output", ".i", CC1 | AS | LD},
    [LANGUAGE_ASSEMBLY_WITH_CPP] = {"assembler-with-cpp", ".S", CPP | AS | LD},
    [LANGUAGE_ASSEMBLY] = {"assembler", ".s", AS | LD},
    [LANGUAGE_OBJECT] = {NULL, NULL, LD},
    [LANGUAGE_LINK_OPTION] = {NULL, NULL, LD},
};

static const struct {
    const char *suffix, *language;
} foreign_languages[] = {
    {".cc", "C++"},        {".cpp", "C++"},   {".cxx", "C++"},     {".c++", "C++"},
    {".C", "C++"},         {".ii", "C++"},    {".hpp", "C++"},     {".hh", "C++"},
    {".m", "Objective-C"}, {".f", "Fortran"}, {".f90", "Fortran"},
};

const char *path_suffix(const char *path) {
    const char *name = path_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

Language language_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].name && string_equal(name, languages[i].name))
            return i;
    fatal("the language '%s' is not supported; -x takes c, c-header, cpp-output, assembler, "
          "assembler-with-cpp or none",
          name);
}

static Language language_of_suffix(const char *suffix) {
    if (string_equal(suffix, ".sx"))
        return LANGUAGE_ASSEMBLY_WITH_CPP;
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].suffix && string_equal(suffix, languages[i].suffix))
            return i;
    return LANGUAGE_OBJECT;
}

static const char *foreign_language(const char *suffix) {
    for (size_t i = 0; i < COUNT_OF(foreign_languages); i++)
        if (string_equal(suffix, foreign_languages[i].suffix))
            return foreign_languages[i].language;
    return NULL;
}

Language language_of_file(const char *path) {
    const char *suffix = path_suffix(path), *foreign = foreign_language(suffix);
    if (foreign)
        report_error("%s is named as a %s file, and mini compiles only C; if it is C, rename it "
                     "or put -x c before it",
                     path, foreign);
    return language_of_suffix(suffix);
}

bool language_needs_stage(Language language, Stage stage) {
    return languages[language].stages & 1U << stage;
}

bool is_source_name(const char *path) {
    const char *suffix = path_suffix(path);
    return language_of_suffix(suffix) != LANGUAGE_OBJECT || foreign_language(suffix);
}
