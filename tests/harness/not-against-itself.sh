# However a user has made mini the default toolchain, a case gets the system's under the plain names.
cat >case.sh <<'END_OF_CASE'
for tool in "$PLAIN"/*; do
    name=${tool##*/}
    [[ $name == explain || $name == *-* && ! -e /usr/bin/$name ]] || "$name" --version
done >versions
echo 'int main(void) { return 0; }' >main.c
gcc -c -Wa,--version main.c >>versions
gcc -Wl,--version main.c >>versions 2>&1
make -s CFLAGS=--version main.o >>versions
has versions '^GNU ld' '^GNU assembler' '^GNU readelf'
lacks versions '\(mini\)'
END_OF_CASE
passes_with() { env "$@" "$ROOT/tests/run-case" "$BUILD" case.sh; }

cmake --install "$BUILD" --prefix "$PWD/my tools" >log
mkdir links copies wrappers
ln -s "$PLAIN"/* links
cp "$PLAIN/ld" "$PLAIN/readelf" copies
printf '#!/bin/sh\nexec mini-cc "$@"\n' | install /dev/stdin wrappers/gcc
for folders in "$PLAIN" "$PWD/my tools/libexec/mini:$PLAIN" "$PWD/links" "$PWD/copies" links; do
    passes_with PATH="$folders:$PATH"
done
passes_with PATH="$PWD/wrappers:$BUILD/bin:$PATH"
passes_with CC="$BUILD/bin/mini-cc -O2"
passes_with CC=mini-cc
passes_with COMPILER_PATH="$PLAIN"

# With nothing behind mini, there is no case to run.
mkdir bare
for name in bash realpath dirname mktemp rm; do ln -s "$(command -v $name)" bare; done
refuses "only cc on PATH is mini's" passes_with PATH="$PLAIN:$PWD/bare"

# Nor does CMake build the tests with a mini that it merely came across.
refuses 'cc is mini' env -u CC PATH="$PLAIN:$PATH" \
    cmake -S "$ROOT" -B by-accident -DMINI_TESTS=ON -DMINI_LTO=OFF -DMINI_STATIC=OFF --log-level=ERROR
