# shellcheck shell=bash
# What the cases in this folder share. Each makes a mistake, compares the message with the one in
# man/diagnostics.md, and then applies the fix that the message gives.

manual=$ROOT/man/diagnostics.md

# Distributions differ in these.
without_system_details() {
    sed -E 's,(/usr)?/lib(/x86_64-linux-gnu|64)/,LIB/,g; s,(/usr/include/[^:]*):[0-9]+,\1,
        s/0x[0-9a-f]{9,}/ADDRESS/g; s/(calls are|same call) [0-9]{4,}/\1 MANY/'
}

# shown STATUS COMMAND...: the command exits with that status, and prints what the manual shows
# after "$ COMMAND". Its messages are left in `stderr`. With UPDATE=1, the manual is rewritten.
shown() {
    local prompt="\$ ${*:2}"
    exits "$1" "${@:2}" 2>stderr
    sed -i '/run-case: line [0-9]*: /d' stderr # the shell's own word on a signal
    grep -Fxq -- "$prompt" "$manual" || fail "the manual does not show '$prompt'"
    if [[ ${UPDATE-} ]]; then
        awk -v prompt="$prompt" '/^```/ { old = 0 } !old { print }
            $0 == prompt { old = 1; while ((getline line <"stderr") > 0) print line }' \
            "$manual" >updated
        cp updated "$manual"
    fi
    awk -v prompt="$prompt" '/^```/ { on = 0 } on { print } $0 == prompt { on = 1 }' "$manual" |
        without_system_details >expected
    without_system_details <stderr | diff -u expected - ||
        fail "the manual differs; to rewrite it, run tests/mistakes/manual.sh with UPDATE=1"
}

# advice REGEX: what the first group matches in each line of `stderr`. There must be some.
advice() {
    sed -En "s|.*$1.*|\\1|p" stderr | grep .
}

# quiet COMMAND...: it succeeds and says nothing.
quiet() {
    "$@" 2>stderr || fail "$* failed: $(cat stderr)"
    [[ ! -s stderr ]] || fail "$* said: $(cat stderr)"
}

# builds ARGUMENT...: mini-cc builds a program in silence, and the program exits with 0.
builds() {
    quiet mini-cc -Wall -Wextra "$@" -o fixed
    ./fixed >stdout
}

# prepend FILE LINES
prepend() {
    printf '%s\n%s\n' "$2" "$(cat "$1")" >"$1"
}

# A program in two modules.
write_shapes() {
    cat >main.c <<'END'
int area(int side);
int main(void) {
    return area(3) - 9;
}
END
    echo 'int area(int side) { return side * side; }' >area.c
}
