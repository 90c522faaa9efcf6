# passes NAME [OPTION...]: data/NAME.c checks itself, both as it stands and optimised.
passes() {
    local options
    for options in "-O0" "-O2" "-O0 -g -masm=intel -fPIC"; do
        # shellcheck disable=SC2086
        mini-cc -w $options "$HERE/data/$1.c" "${@:2}" -o program
        ./program || fail "$1.c failed with $options"
    done
}
