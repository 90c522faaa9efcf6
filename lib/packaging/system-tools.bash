# Sourced by the scripts that build and test mini. They need the system's gcc and binutils, which a
# user may have hidden by putting libexec/mini first on PATH. A test would then compare mini with
# itself, and a build would run the tools that it is replacing.

# is_mini COMMAND...: asking sees through links, copies and wrappers such as ccache.
is_mini() {
    [[ $("$@" --version 2>/dev/null </dev/null || true) == *' (mini) '* ]]
}

# uncover FOLDER NAME: links FOLDER/NAME to the first such program on PATH that is not mini.
uncover() {
    local program programs
    mapfile -t programs < <(type -aP "$2" || true)
    for program in "${programs[@]}"; do
        is_mini "$program" && continue
        mkdir -p "$1"
        ln -sf "$(realpath --no-symlinks "$program")" "$1/$2"
        [[ $PATH == "$1":* ]] || PATH=$1:$PATH
        return 0
    done
    return 1
}

# use_system_tools FOLDER: makes each plain name, and each TRIPLE-name that the system has, mean the
# system's program. FOLDER gets links to the hidden ones, and goes first on PATH.
use_system_tools() {
    local folder=$1 name first cross words
    for name in cc gcc cpp as ld addr2line ar c++filt gcov nm objcopy objdump ranlib readelf size \
        strings strip gcc-ar gcc-nm gcc-ranlib; do
        first=$(type -P "$name") || continue
        is_mini "$first" || continue
        if ! uncover "$folder" "$name"; then
            echo "The only $name on PATH is mini's, and this needs the system's too." >&2
            return 1
        fi
        for cross in "${first%/*}"/*-linux-gnu-"$name"; do
            uncover "$folder" "${cross##*/}" || true
        done
    done

    # make and CMake look at these before PATH.
    for name in CC CPP AS LD AR NM OBJCOPY OBJDUMP RANLIB STRIP; do
        read -ra words <<<"${!name:-}"
        if ((${#words[@]})) && is_mini "${words[@]}"; then unset "$name"; fi
    done
    # And gcc looks at these for its stages.
    unset COMPILER_PATH GCC_EXEC_PREFIX
}
