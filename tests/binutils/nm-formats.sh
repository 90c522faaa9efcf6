# nm and size read both classes and byte orders, thin archives, and gcc's LTO objects.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
for target in i386 powerpc powerpc64; do
    clang --target=$target-linux-gnu -c "$HERE/data/kinds.c" -o $target.o
done
gcc -flto -c "$HERE/data/kinds.c" -o lto.o
mkdir folder
ar rc inner.a i386.o
ar rcT folder/thin.a powerpc.o inner.a
like_gnu nm -S i386.o powerpc.o powerpc64.o lto.o
like_gnu nm -s folder/thin.a
like_gnu size -t i386.o powerpc.o powerpc64.o folder/thin.a

rm powerpc.o
refuses 'powerpc.o, a member of the thin archive' mini-nm folder/thin.a >listing
has listing '^i386.o:$' ' T main$'
