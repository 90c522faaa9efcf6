# Every style, order and filter of nm gives GNU's bytes.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
gcc -g -fcommon -c "$HERE/data/kinds.c"
gcc kinds.o -o program
g++ -c "$HERE/data/templates.cc"
ar rc library.a kinds.o templates.o
for flags in "" -a -g -u --defined-only -W -nr -p -S -A -PA -j -C -s "-f sysv -a" "-t d" "-t o -P" \
    --size-sort "-aS --size-sort"; do
    read -ra words <<<"$flags"
    like_gnu nm "${words[@]}" program library.a
done
mini-nm -l kinds.o >listing
has listing ' T main\s.*/kinds\.c:[0-9]+$' ' B per_thread\s.*/kinds\.c:9$' \
    ' U printf\s.*/kinds\.c:[0-9]+$'
like_gnu nm -D program "$(gcc -print-file-name=libm.so.6)"

mini-nm kinds.o >listing
has listing ' T main$' ' t helper$' ' D set_data$' '^0+4 C zeroed_data$' ' R constant$' \
    ' W replaceable$' '^ {17}U printf$' '^ {17}w missing$'

strip program
mini-nm program >listing 2>stderr
has stderr 'no symbols; it was stripped, but -D'
equal "$(cat listing)" ""
