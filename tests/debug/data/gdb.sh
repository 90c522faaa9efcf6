# debug PROGRAM COMMAND...: leaves what gdb prints in the file `out`.
debug() {
    printf '%s\n' "${@:2}" >commands
    gdb -nx -batch -ex 'set print entry-values no' -x commands "$1" >out 2>&1
}

# line_of FILE MARK: the number of the line that holds the mark.
line_of() {
    grep -n "$2" "$1" | cut -d: -f1
}
