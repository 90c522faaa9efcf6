#include "binutils/common/dwarf/names.h"

#include "binutils/common/machine/machine.h"

#include <dwarf.h>
#include <elf.h>
#include <inttypes.h>

enum { ATTRIBUTE_WIDTH = 18 };

// Arrays of characters, unlike pointers, cost nothing to relocate when a program starts.
typedef struct Name {
    uint16_t number;
    char text[34];
} Name;

// clang-format off
#define TAG(name) {DW_TAG_##name, #name}
#define AT(name) {DW_AT_##name, #name}
#define FORM(name) {DW_FORM_##name, #name}

// Each is in the order of its numbers.
static const Name tags[] = {
    TAG(array_type), TAG(class_type), TAG(entry_point), TAG(enumeration_type),
    TAG(formal_parameter), TAG(imported_declaration), TAG(label), TAG(lexical_block), TAG(member),
    TAG(pointer_type), TAG(reference_type), TAG(compile_unit), TAG(string_type),
    TAG(structure_type), TAG(subroutine_type), TAG(typedef), TAG(union_type),
    TAG(unspecified_parameters), TAG(variant), TAG(common_block), TAG(common_inclusion),
    TAG(inheritance), TAG(inlined_subroutine), TAG(module), TAG(ptr_to_member_type), TAG(set_type),
    TAG(subrange_type), TAG(with_stmt), TAG(access_declaration), TAG(base_type), TAG(catch_block),
    TAG(const_type), TAG(constant), TAG(enumerator), TAG(file_type), TAG(friend), TAG(namelist),
    TAG(namelist_item), TAG(packed_type), TAG(subprogram),
    {DW_TAG_template_type_parameter, "template_type_param"},
    {DW_TAG_template_value_parameter, "template_value_param"}, TAG(thrown_type), TAG(try_block),
    TAG(variant_part), TAG(variable), TAG(volatile_type), TAG(dwarf_procedure), TAG(restrict_type),
    TAG(interface_type), TAG(namespace), TAG(imported_module), TAG(unspecified_type),
    TAG(partial_unit), TAG(imported_unit), TAG(condition), TAG(shared_type), TAG(type_unit),
    TAG(rvalue_reference_type), TAG(template_alias), TAG(coarray_type), TAG(generic_subrange),
    TAG(dynamic_type), TAG(atomic_type), TAG(call_site), TAG(call_site_parameter),
    TAG(skeleton_unit), TAG(immutable_type), TAG(MIPS_loop), TAG(format_label),
    TAG(function_template), TAG(class_template), TAG(GNU_BINCL), TAG(GNU_EINCL),
    TAG(GNU_template_template_param), TAG(GNU_template_parameter_pack),
    TAG(GNU_formal_parameter_pack), TAG(GNU_call_site), TAG(GNU_call_site_parameter),
};

static const Name attributes[] = {
    AT(sibling), AT(location), AT(name), AT(ordering), AT(byte_size), AT(bit_offset), AT(bit_size),
    AT(stmt_list), AT(low_pc), AT(high_pc), AT(language), AT(discr), AT(discr_value),
    AT(visibility), AT(import), AT(string_length), AT(common_reference), AT(comp_dir),
    AT(const_value), AT(containing_type), AT(default_value), AT(inline), AT(is_optional),
    AT(lower_bound), AT(producer), AT(prototyped), AT(return_addr), AT(start_scope), AT(bit_stride),
    AT(upper_bound), AT(abstract_origin), AT(accessibility), AT(address_class), AT(artificial),
    AT(base_types), AT(calling_convention), AT(count), AT(data_member_location), AT(decl_column),
    AT(decl_file), AT(decl_line), AT(declaration), AT(discr_list), AT(encoding), AT(external),
    AT(frame_base), AT(friend), AT(identifier_case), AT(macro_info), AT(namelist_item),
    AT(priority), AT(segment), AT(specification), AT(static_link), AT(type), AT(use_location),
    AT(variable_parameter), AT(virtuality), AT(vtable_elem_location), AT(allocated), AT(associated),
    AT(data_location), AT(byte_stride), AT(entry_pc), AT(use_UTF8), AT(extension), AT(ranges),
    AT(trampoline), AT(call_column), AT(call_file), AT(call_line), AT(description),
    AT(binary_scale), AT(decimal_scale), AT(small), AT(decimal_sign), AT(digit_count),
    AT(picture_string), AT(mutable), AT(threads_scaled), AT(explicit), AT(object_pointer),
    AT(endianity), AT(elemental), AT(pure), AT(recursive), AT(signature), AT(main_subprogram),
    AT(data_bit_offset), AT(const_expr), AT(enum_class), AT(linkage_name),
    AT(string_length_bit_size), AT(string_length_byte_size), AT(rank), AT(str_offsets_base),
    AT(addr_base), AT(rnglists_base), AT(dwo_name), AT(reference), AT(rvalue_reference), AT(macros),
    AT(call_all_calls), AT(call_all_source_calls), AT(call_all_tail_calls), AT(call_return_pc),
    AT(call_value), AT(call_origin), AT(call_parameter), AT(call_pc), AT(call_tail_call),
    AT(call_target), AT(call_target_clobbered), AT(call_data_location), AT(call_data_value),
    AT(noreturn), AT(alignment), AT(export_symbols), AT(deleted), AT(defaulted), AT(loclists_base),
    AT(MIPS_loop_begin), AT(MIPS_tail_loop_begin), AT(MIPS_epilog_begin),
    AT(MIPS_loop_unroll_factor), AT(MIPS_software_pipeline_depth), AT(MIPS_linkage_name),
    AT(MIPS_stride), AT(MIPS_abstract_name), AT(MIPS_clone_origin), AT(MIPS_has_inlines),
    AT(sf_names), AT(src_info), AT(mac_info), AT(src_coords), AT(body_begin), AT(body_end),
    AT(GNU_vector), AT(GNU_guarded_by), AT(GNU_pt_guarded_by), AT(GNU_guarded), AT(GNU_pt_guarded),
    AT(GNU_locks_excluded), AT(GNU_exclusive_locks_required), AT(GNU_shared_locks_required),
    AT(GNU_odr_signature), AT(GNU_template_name), AT(GNU_call_site_value),
    AT(GNU_call_site_data_value), AT(GNU_call_site_target), AT(GNU_call_site_target_clobbered),
    AT(GNU_tail_call), AT(GNU_all_tail_call_sites), AT(GNU_all_call_sites),
    AT(GNU_all_source_call_sites), AT(GNU_macros), AT(GNU_deleted), AT(GNU_dwo_name),
    AT(GNU_dwo_id), AT(GNU_ranges_base), AT(GNU_addr_base), AT(GNU_pubnames), AT(GNU_pubtypes),
    AT(GNU_locviews), AT(GNU_entry_view), {0x2301, "use_GNAT_descriptive_type"},
    {0x2302, "GNAT_descriptive_type"}, AT(GNU_numerator), AT(GNU_denominator), AT(GNU_bias),
    {0x3fe1, "APPLE_optimized"},
};

static const Name forms[] = {
    FORM(addr), FORM(block2), FORM(block4), FORM(data2), FORM(data4), FORM(data8), FORM(string),
    FORM(block), FORM(block1), FORM(data1), FORM(flag), FORM(sdata), FORM(strp), FORM(udata),
    FORM(ref_addr), FORM(ref1), FORM(ref2), FORM(ref4), FORM(ref8), FORM(ref_udata), FORM(indirect),
    FORM(sec_offset), FORM(exprloc), FORM(flag_present), FORM(strx), FORM(addrx), FORM(ref_sup4),
    FORM(strp_sup), FORM(data16), FORM(line_strp), FORM(ref_sig8), FORM(implicit_const),
    FORM(loclistx), FORM(rnglistx), FORM(ref_sup8), FORM(strx1), FORM(strx2), FORM(strx3),
    FORM(strx4), FORM(addrx1), FORM(addrx2), FORM(addrx3), FORM(addrx4), FORM(GNU_addr_index),
    FORM(GNU_str_index), FORM(GNU_ref_alt), FORM(GNU_strp_alt),
};
// clang-format on

// The words are for `first` and the values after it. NULL for `otherwise` shows the number.
static const struct {
    uint16_t attribute, first;
    const char *words, *otherwise;
} enumerations[] = {
    {DW_AT_language, 1,
     "ANSI C|non-ANSI C|Ada|C++|Cobol 74|Cobol 85|FORTRAN 77|Fortran 90|ANSI Pascal|Modula 2|Java|"
     "ANSI C99|ADA 95|Fortran 95|PLI|Objective C|Objective C++|Unified Parallel C|D|Python|OpenCL|"
     "Go|Modula 3|Haskell|C++03|C++11|OCaml|Rust|C11|Swift|Julia|Dylan|C++14|Fortran 03|Fortran 08|"
     "RenderScript",
     NULL},
    {DW_AT_language, DW_LANG_Mips_Assembler, "MIPS assembler", NULL},
    {DW_AT_inline, 0,
     "not inlined|inlined|declared as inline but ignored|declared as inline and inlined", NULL},
    {DW_AT_encoding, 0,
     "void|machine address|boolean|complex float|float|signed|signed char|unsigned|unsigned char|"
     "imaginary float|packed_decimal|numeric_string|edited|signed_fixed|unsigned_fixed|"
     "decimal float|unicode string|UCS|ASCII",
     "unknown type"},
    {DW_AT_encoding, DW_ATE_lo_user,
     "HP_float80|HP_complex_float80|HP_float128|HP_complex_float128|HP_floathpintel|"
     "HP_imaginary_float80|HP_imaginary_float128",
     "user defined type"},
    {DW_AT_accessibility, 1, "public|protected|private", "unknown accessibility"},
    {DW_AT_visibility, 1, "local|exported|qualified", "unknown visibility"},
    {DW_AT_endianity, 0, "default|big|little", "unknown endianity"},
    {DW_AT_virtuality, 0, "none|virtual|pure_virtual", "unknown virtuality"},
    {DW_AT_identifier_case, 0, "case_sensitive|up_case|down_case|case_insensitive", "unknown case"},
    {DW_AT_calling_convention, 1, "normal|program|nocall|pass by ref|pass by value",
     "unknown convention"},
    {DW_AT_calling_convention, DW_CC_lo_user, "Rensas SH|Borland fastcall i386", "user defined"},
    {DW_AT_ordering, 0, "row major|column major", "undefined"},
    {DW_AT_decimal_sign, 1,
     "unsigned|leading overpunch|trailing overpunch|leading separate|trailing separate",
     "unrecognised"},
    {DW_AT_defaulted, 0, "no|in class|out of class", "unrecognised"},
};

static const char *find_name(const Name *names, size_t count, uint64_t number) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (names[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && names[low].number == number ? names[low].text : NULL;
}

void put_tag_name(Buffer *out, uint64_t tag) {
    const char *name = find_name(tags, COUNT_OF(tags), tag);
    bool is_user = tag >= DW_TAG_lo_user && tag <= DW_TAG_hi_user;
    if (name) {
        put_string(out, "DW_TAG_");
        put_string(out, name);
    } else {
        put_format(out, "%s TAG value: %#" PRIx64, is_user ? "User" : "Unknown", tag);
    }
}

void put_attribute_name(Buffer *out, uint64_t attribute) {
    const char *name = find_name(attributes, COUNT_OF(attributes), attribute);
    if (name) {
        put_string(out, "DW_AT_");
        put_string(out, name);
        put_repeated(out, ' ',
                     ATTRIBUTE_WIDTH - MIN(strlen("DW_AT_") + strlen(name), ATTRIBUTE_WIDTH));
    } else {
        put_format(out, "Unknown AT value: %" PRIx64, attribute);
    }
}

void put_form_name(Buffer *out, uint64_t form, bool with_prefix) {
    const char *name = find_name(forms, COUNT_OF(forms), form);
    if (name)
        put_format(out, "%s%s", with_prefix ? "DW_FORM_" : "", name);
    else
        put_format(out, "Unknown FORM value: %" PRIx64, form);
}

// Empty if the list is shorter.
static Text word_at(const char *words, uint64_t position) {
    for (; position && *words; position--) {
        words = strchrnul(words, '|');
        words += *words != '\0';
    }
    return (Text){words, strcspn(words, "|")};
}

void put_enumerator(Buffer *out, uint64_t attribute, uint64_t value) {
    size_t row = COUNT_OF(enumerations);
    for (size_t i = 0; i < COUNT_OF(enumerations); i++)
        if (enumerations[i].attribute == attribute &&
            (row == COUNT_OF(enumerations) || value >= enumerations[i].first))
            row = i;
    if (row == COUNT_OF(enumerations))
        return;
    Text word = word_at(enumerations[row].words, value - enumerations[row].first);
    put_string(out, "\t(");
    if (word.length)
        put_text(out, word);
    else if (enumerations[row].otherwise)
        put_string(out, enumerations[row].otherwise);
    else
        put_format(out, "%s: %#" PRIx64,
                   value < DW_LANG_lo_user ? "Unknown" : "implementation defined", value);
    put_char(out, ')');
}

void put_register_name(Buffer *out, unsigned machine, uint64_t number, bool with_number) {
    for (const RegisterRun *run = machine_of(machine)->registers; run && run->words; run++) {
        uint64_t position = number - run->first;
        if (number < run->first)
            continue;
        Text word = word_at(run->words, position < run->count ? 0 : position);
        if (!word.length)
            continue;
        if (with_number)
            put_format(out, "r%" PRIu64 " (", number);
        put_text(out, word);
        if (run->count)
            put_unsigned(out, run->first_suffix + position);
        put_string(out, with_number ? ")" : "");
        return;
    }
    put_format(out, "r%" PRIu64, number);
}
