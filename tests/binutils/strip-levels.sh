# Each level of stripping leaves what GNU's does, and what is left still works.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
gcc -g -c "$HERE/data/kinds.c"
gcc kinds.o -o program
gcc -g -m32 -c "$HERE/data/kinds.c" -o narrow.o
g++ -g -c "$HERE/data/templates.cc"
for flags in -s -g -x --strip-unneeded "-w -K *data -K !set*" "-N constant" --keep-file-symbols; do
    read -ra words <<<"$flags"
    for file in kinds.o narrow.o templates.o program; do
        strip "${words[@]}" $file -o wanted 2>/dev/null || continue
        mini-strip "${words[@]}" $file -o edited
        echo "strip $flags $file"
        same_output describe edited --versus describe wanted
    done
    equal "$(./edited)" "sum 12"
done

ar rc library.a templates.o
mini-strip --strip-unneeded library.a
g++ library.a -o from-library
./from-library

clang --target=powerpc64-linux-gnu -g -c "$HERE/data/kinds.c" -o big-endian.o
mini-strip -g big-endian.o -o edited
same_output nm edited --versus nm big-endian.o
readelf -SrW edited >listing
has listing 'R_PPC64_REL24 .* printf'
lacks listing debug_info
