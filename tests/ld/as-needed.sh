# Under --as-needed, a library is recorded only if something needs it.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile inner 'int inner(void) { return 0; }' -fPIC
compile outer 'int inner(void); int outer(void) { return inner(); }' -fPIC
compile user 'int outer(void); int main(void) { return outer(); }'
compile hopeful 'int inner(void) __attribute__((weak)); int main(void) { return inner != 0; }'
link_c -shared inner.o -o libinner.so
link_c -shared outer.o -L. -linner -o libouter.so
link_c -shared outer.o -o libcareless.so

records() {
    link_c -L. -Wl,-rpath,"$PWD" "${@:2}"
    equal "$(readelf -d a.out | sed -nE 's/.*NEEDED.*\[lib(\w\w+).*/\1/p' | xargs)" "$1"
}
records outer user.o -Wl,--as-needed -louter -linner
records 'careless inner' user.o -Wl,--as-needed -lcareless -linner
./a.out
records '' hopeful.o -Wl,--as-needed -linner
./a.out
records inner hopeful.o -Wl,--no-as-needed -linner -linner
exits 1 ./a.out
ar rcs libinner.a inner.o
records '' outer.o user.o -Wl,-Bstatic -linner -Wl,-Bdynamic

# A library that only another library needs may call back into the program.
mkdir deep
compile hook 'int callback(void); int inner(void) { return callback(); }' -fPIC
link_c -shared hook.o -o deep/libhook.so
link_c -shared outer.o -Ldeep -lhook -Wl,-rpath,"\$ORIGIN/deep" -o libouter.so
compile callback 'int callback(void) { return 5; }'
records outer user.o callback.o -louter
exits 5 ./a.out
link_c -shared outer.o -Ldeep -lhook -o libouter.so
records outer user.o callback.o -louter -Wl,-rpath-link,deep
LD_LIBRARY_PATH=deep exits 5 ./a.out
refuses "undefined reference to 'inner'" link_c user.o outer.o -L. -louter -Wl,-rpath-link,deep

# A library that answered nothing in its turn does not take a name from a later one...
compile seven 'int inner(void) { return 7; }' -fPIC
compile direct 'int inner(void); int main(void) { return inner(); }'
ar rcs libseven.a seven.o
records '' -Wl,--as-needed -linner direct.o libseven.a
exits 7 ./a.out
link_c -shared seven.o -o libseven.so
compile weak 'int inner(void) __attribute__((weak)); void *hope = inner;'
records seven weak.o -Wl,--as-needed -linner direct.o -lseven
# ...unless it has a second turn, or nothing else defines the name.
records inner -Wl,--as-needed -linner direct.o -linner -lseven
records inner -Wl,--as-needed -linner direct.o

# Without -rpath, the run path comes from the environment.
LD_RUN_PATH=$PWD link_c direct.o -L. -lseven
exits 7 ./a.out

# A library is recorded for another that forgot it, in a shared library too.
records 'careless inner' -shared user.o -Wl,--as-needed -lcareless -linner

# A needed library that cannot be found is named, and so is what is then missing.
refuses 'warning: cannot find libhook.so, which .*libouter.so needs' link_c user.o -L. -louter
has stderr "undefined reference to 'inner'"
refuses "libhook.so.*undefined reference to 'callback'" link_c user.o -L. -louter -Wl,-rpath-link,deep
compile hidden 'int callback(void) { return 5; }' -fvisibility=hidden
refuses 'hidden.o defines it, but it is hidden' link_c user.o hidden.o -L. -louter -Wl,-rpath-link,deep

# The loader's configuration says where else to look.
mkdir -p root/etc/more root/opt
printf '# Folders.\ninclude more/*.conf\n' >root/etc/ld.so.conf
echo '/opt # here' >root/etc/more/opt.conf
cp deep/libhook.so root/opt
mini-ld --sysroot=root -e main user.o callback.o libouter.so 2>stderr
lacks stderr libhook

records 'outer hook' user.o direct.o callback.o \
    -Wl,-z,muldefs,-rpath-link,deep,--copy-dt-needed-entries -louter

# A library that gives a common symbol its value is needed.
compile four 'int level = 4;' -fPIC
link_c -shared four.o -o libfour.so
compile tentative 'int level; int main(void) { return level; }' -fcommon
records four tentative.o -Wl,--as-needed -lfour
exits 4 ./a.out
