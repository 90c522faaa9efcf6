# An option is misspelt.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

echo 'int main(void) { return 0; }' >main.c
shown 1 mini-cc -sdt=c99 main.c
builds "$(advice "did you mean '(.*)'")" main.c
shown 0 mini-cc -Wal main.c
builds "$(advice "did you mean '(.*)'")" main.c

# None of gcc's own warnings is taken for a slip.
mapfile -t options < <(gcc -Q --help=warnings | awk '$1 ~ /^-W[-a-z0-9+]+$/ { print $1 }')
((${#options[@]} > 100))
mini-cc -fsyntax-only "${options[@]}" main.c 2>stderr
lacks stderr 'did you mean'
