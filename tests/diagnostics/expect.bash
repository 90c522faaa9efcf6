# expect_diagnostics FOLDER: checks each C file in data/FOLDER against the messages that it lists.
#
# A comment `/* error: TEXT */` says that its line draws an error containing TEXT; likewise for a
# warning or a note. Any other error or warning fails the test. A first line such as
# `/* options: -Wall */` gives the options.
expect_diagnostics() {
    local source options status
    for source in "$HERE/data/$1"/*.c; do
        read -ra options <<<"$(sed -n '1s|^/\* options: \(.*\) \*/$|\1|p' "$source")"
        status=0
        mini-cc -fsyntax-only "${options[@]}" "$source" 2>messages || status=$?
        python3 "$HERE/data/compare.py" "$source" messages "$status" || fail "$source"
    done
}
