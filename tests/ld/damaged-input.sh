# Whatever is done to an input, the linker ends in good order.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

damage() { "$HERE/data/damage.py" "${DAMAGE_COUNT:-80}" "$@"; }
g++ -c -g -O1 -fPIC "$HERE/data/throw.cc" "$HERE/data/catch.cc"
gcc -c -O1 -fPIC "$HERE/data/everything.c"
damage everything.o -shared --eh-frame-hdr everything.o
damage throw.o -shared --gc-sections -M catch.o throw.o
damage throw.o throw.o
damage catch.o -r throw.o catch.o
ar rcs libthrow.a throw.o
damage libthrow.a -shared catch.o libthrow.a

compile library 'int variable = 1; int function(void) { return 2; }' -fPIC
compile user 'extern int variable; int function(void); int _start(void) { return variable + function(); }'
echo 'V1 { global: *; };' >versions.map
mini-ld -shared library.o --version-script versions.map -z noseparate-code -z norelro -o library.so
damage library.so user.o library.so

as "$HERE/data/kernel.s" -o kernel.o
assemble other nop
cp "$HERE/data/kernel.ld" .
damage kernel.ld -T kernel.ld kernel.o other.o
