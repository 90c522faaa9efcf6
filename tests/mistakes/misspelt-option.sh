# An option is misspelt.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

echo 'int main(void) { return 0; }' >main.c
shown 1 mini-cc -sdt=c99 main.c
builds "$(advice "did you mean '(.*)'")" main.c
shown 1 mini-cc -Wal main.c
builds "$(advice "did you mean '(.*)'")" main.c

# None of GCC 12's warnings is taken for a slip. A later gcc lists more, which are refused by name.
mapfile -t options < <(gcc -Q --help=warnings | awk '$1 ~ /^-W[-a-z0-9+]+[^-=]$/ { print $1 }')
known=0
for option in "${options[@]}"; do
    if mini-cc -fsyntax-only "$option" main.c 2>stderr; then
        lacks stderr 'did you mean'
        known=$((known + 1))
    else
        (($(gcc -dumpversion) > 12)) || fail "$option is refused"
        grep -qF "unrecognized command-line option '$option'" stderr
    fi
done
((known >= 350))
