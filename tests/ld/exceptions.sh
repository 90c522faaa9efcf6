# C++: groups are kept once, and exceptions find their way.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

g++ -c -g -O1 -fPIC -ffunction-sections "$HERE/data/throw.cc" "$HERE/data/catch.cc"
check() {
    link_cxx "$@" -o program
    equal "$* $(./program)" "$* 8 12"
    sound program
}
check catch.o throw.o
equal "$(nm program | grep -c twice)" 1
equal "$(readelf -wf program | grep -c 'ZERO terminator')" 1
check catch.o throw.o -Wl,--gc-sections
check -static catch.o throw.o
check -static-pie catch.o throw.o -Wl,--gc-sections
link_cxx -shared throw.o -o libthrow.so
check catch.o ./libthrow.so

mini-ld -r catch.o throw.o -o both.o
sound both.o
equal "$(readelf -g both.o | grep -c 'COMDAT.*twice')" 1
check both.o
g++ both.o -o by-gnu
equal "$(./by-gnu)" '8 12'
mini-ld -r throw.o -o again.o
check catch.o again.o
