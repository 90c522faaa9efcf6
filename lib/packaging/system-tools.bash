# Sourced by the scripts that build and test mini. They need the system's gcc and binutils, which a
# user may have hidden by putting libexec/mini first on PATH. A test would then compare mini with
# itself, and a build would run the tools that it is replacing.

# is_mini COMMAND...: asking sees through links, copies and wrappers such as ccache.
is_mini() {
    [[ $("$@" --version 2>/dev/null </dev/null || true) == *' (mini) '* ]]
}

# use_system_tools FOLDER: makes each plain name mean the first program of that name on PATH that is
# not mini. FOLDER gets links to the hidden ones, and goes first on PATH.
use_system_tools() {
    local folder=$1 name program programs words
    for name in cc gcc cpp as ld addr2line ar nm objcopy objdump ranlib readelf size strings strip; do
        mapfile -t programs < <(type -aP "$name" || true)
        if ((${#programs[@]} == 0)) || ! is_mini "${programs[0]}"; then continue; fi
        for program in "${programs[@]:1}"; do
            is_mini "$program" && continue
            mkdir -p "$folder"
            ln -sf "$(realpath --no-symlinks "$program")" "$folder/$name"
            [[ $PATH == "$folder":* ]] || PATH=$folder:$PATH
            continue 2
        done
        echo "The only $name on PATH is mini's, and this needs the system's too." >&2
        return 1
    done

    # make and CMake look at these before PATH.
    for name in CC CPP AS LD AR NM OBJCOPY OBJDUMP RANLIB STRIP; do
        read -ra words <<<"${!name:-}"
        if ((${#words[@]})) && is_mini "${words[@]}"; then unset "$name"; fi
    done
    # And gcc looks at these for its stages.
    unset COMPILER_PATH GCC_EXEC_PREFIX
}
