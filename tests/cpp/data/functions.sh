# Shared by the cases in this folder.

# tokens [--lines]: standard input, one token a line.
tokens() {
    python3 "$HERE/data/tokens.py" "$@"
}

# gives EXPECTED [OPTION...]: standard input becomes this text, if blanks and line breaks are squeezed.
gives() {
    mini-cpp -P "${@:2}" >result
    equal "$(tr -s ' \t\n' ' ' <result | sed 's/^ //; s/ $//')" "$1"
}

# rejects REGEX TEXT [OPTION...]: the text, with its backslash escapes, is an error.
rejects() {
    printf '%b\n' "$2" >bad.c
    refuses "$1" mini-cpp bad.c bad.i "${@:3}"
    absent bad.i
}

# warns REGEX TEXT [OPTION...]
warns() {
    printf '%b\n' "$2" >doubtful.c
    mini-cpp doubtful.c doubtful.i "${@:3}" 2>stderr
    has stderr "warning: .*$1"
}

# like_gcc OPTION...: the tokens are gcc's, in every form of output.
like_gcc() {
    gcc -E -P -w "$@" | tokens >expected
    [[ -s expected ]] || fail "gcc gave nothing for $*"
    local form
    for form in -P -fmacro-notes; do
        mini-cpp -w "$form" "$@" | tokens | diff expected - || fail "not as gcc: $form $*"
    done
}
