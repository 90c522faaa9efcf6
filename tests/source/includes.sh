# Dependencies run one way: a tool includes only from itself and lib/, lib/ knows no tool, and each
# part of cc1, as and ld uses only those before it. man/internals/back-end.md and ld.md explain the
# orders of cc1 and ld.
cd "$ROOT" || exit
tools=(cpp cc1 as ld driver binutils)
cc1_parts=(linkage convention vector_sizes registers constraints settings options sema parse ir opt instrument lower
    machine regalloc debug print x86 aarch64 riscv relay backend lto main)
as_folders=(source object dwarf syntax directives statement x86 aarch64 riscv)
ld_folders=(sections target options input script messages load types synthetic define place shrink
    relocate layout write views)

# includes PATH...: a line "FILE HEADER" for each header of ours that a file there includes.
includes() {
    { grep -rHoE --include='*.[ch]' --include='*.def' --exclude-dir=include '^ *# *include *"[^"]+"' "$@" || (($? == 1)); } |
        sed -E 's/:[^"]*"/ /; s/"$//'
}

# only_from PREFIX PATH...: every such header starts with the regular expression.
only_from() {
    includes "${@:2}" >"$TMPDIR/found"
    if grep -vE " ($1)" "$TMPDIR/found" >&2; then fail "these includes go the wrong way"; fi
    lacks "$TMPDIR/found" '\.\./'
}

# folders_in_order TOOL FOLDER...: each uses only those before it, and the tool's shared headers.
folders_in_order() {
    local tool=$1 allowed="lib/|$1/[^/]+\$" folder
    for folder in "${@:2}"; do
        allowed+="|$tool/$folder/"
        only_from "$allowed" "$tool/$folder"
    done
    for folder in "$tool"/*/; do
        [[ "$allowed|" == *"|$folder|"* ]] || fail "$folder has no place in the order"
    done
}

only_from lib/ lib
for tool in "${tools[@]}"; do
    only_from "lib/|$tool/" "$tool"
done

allowed=lib/
for part in "${cc1_parts[@]}"; do
    allowed+="|cc1/${part}[/.]"
    # Lowering places arguments, so it needs the names of a target's registers.
    if [[ $part == lower ]]; then allowed+='|cc1/(x86|aarch64|riscv)/(registers|abi)\.h'; fi
    mapfile -t paths < <(find cc1 -maxdepth 1 -name "$part" -o -path "cc1/$part.[ch]")
    only_from "$allowed" "${paths[@]}"
done
for path in cc1/*/ cc1/*.[ch]; do
    [[ " $path" =~ \ ($allowed) ]] || fail "$path has no place in the order"
done

folders_in_order as "${as_folders[@]}"
folders_in_order ld "${ld_folders[@]}"

# The files that all of ld shares know only the state that a Link holds.
mapfile -t paths < <(find ld -maxdepth 1 -name '*.[ch]' ! -name main.c)
only_from 'lib/|ld/[^/]+$|ld/options/options\.h|ld/script/script\.h' "${paths[@]}"

# Within lowering, only the entry point, the walk over the tree and a target's builtins may use that walk.
includes cc1/lower | grep -vE '^cc1/lower/(tree/|x86/|aarch64/|riscv/|lower\.c)' >"$TMPDIR/below"
lacks "$TMPDIR/below" ' cc1/lower/tree/' '^cc1/lower/[^/]+ cc1/lower/value/'
