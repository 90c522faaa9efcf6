// The options and keywords of GNU ld that we do not support. Each could change the output, so it is
// refused by name. The parser must know them all for another reason too: one that it did not know,
// such as -out-implib, would be taken for a short option and its value.
#include "ld/options/table.h"

#define REFUSED(spellings)                                                                         \
    { .names = (spellings), .effect = REFUSE }

// clang-format off
static const Option option_rows[] = {
    REFUSED("a"), REFUSED("A architecture"), REFUSED("c mri-script"),
    REFUSED("f auxiliary"), REFUSED("F filter"), REFUSED("G gpsize"), REFUSED("P depaudit"),
    REFUSED("Y"), REFUSED("w no-warnings"), REFUSED("EB"), REFUSED("Ur"), REFUSED("Bgroup"),
    REFUSED("Trodata-segment"), REFUSED("Tldata-segment"), REFUSED("dT default-script"),
    REFUSED("accept-unknown-input-arch"), REFUSED("audit"), REFUSED("ctf-share-types"),
    REFUSED("ctf-variables"), REFUSED("default-imported-symver"), REFUSED("dependency-file"),
    REFUSED("disable-linker-version"), REFUSED("disable-multiple-abs-defs"), REFUSED("dll-verbose"),
    REFUSED("dynamic-list-cpp-new"), REFUSED("dynamic-list-cpp-typeinfo"),
    REFUSED("embedded-relocs"), REFUSED("enable-non-contiguous-regions"),
    REFUSED("enable-non-contiguous-regions-warnings"), REFUSED("error-handling-script"),
    REFUSED("force-exe-suffix"), REFUSED("force-group-allocation"), REFUSED("gnu-tls-tag"),
    REFUSED("gnu2-tls-tag"), REFUSED("ignore-unresolved-symbol"), REFUSED("just-symbols"),
    REFUSED("ld-generated-unwind-info"), REFUSED("map-whole-files"), REFUSED("no-ctf-variables"),
    REFUSED("no-define-common"), REFUSED("no-gnu-tls-tag"), REFUSED("no-map-whole-files"),
    REFUSED("no-omagic"), REFUSED("no-print-map-discarded"), REFUSED("no-print-map-locals"),
    REFUSED("no-strip-discarded"), REFUSED("noinhibit-exec noinhibit_exec"), REFUSED("out-implib"),
    REFUSED("print-map-discarded"), REFUSED("print-map-locals"), REFUSED("print-output-format"),
    REFUSED("print-sysroot"), REFUSED("remap-inputs"), REFUSED("remap-inputs-file"),
    REFUSED("section-ordering-file"), REFUSED("spare-dynamic-tags"), REFUSED("split-by-file"),
    REFUSED("split-by-reloc"), REFUSED("stats"), REFUSED("target-help"), REFUSED("task-link"),
    REFUSED("unique"), REFUSED("version-exports-section"), REFUSED("warn-constructors"),
    REFUSED("warn-section-align"),
};

static const Option keyword_rows[] = {
    REFUSED("common"), REFUSED("indirect-extern-access"),
    REFUSED("memory-seal"), REFUSED("noreloc-overflow"), REFUSED("nosectionheader"),
    REFUSED("start-stop-visibility"), REFUSED("unique unique-symbol"),
};
// clang-format on

const OptionTable refused_options = {option_rows, COUNT_OF(option_rows)};
const OptionTable refused_keywords = {keyword_rows, COUNT_OF(keyword_rows)};
