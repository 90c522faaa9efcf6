# Packages are made under fakeroot, and a tool that edits a file there keeps what fakeroot knows of it.
command -v fakeroot >/dev/null || skip 'needs the package fakeroot'
cmake -N -L "$BUILD" >options
if grep -qx MINI_SANITIZE:BOOL=ON options; then skip "AddressSanitizer and fakeroot both replace calls of the C library"; fi
echo 'int main(void) { return 0; }' >main.c
mini-cc -g main.c -o program
mini-cc -c main.c
mini-ar rcS library.a main.o

keeps_owner() {
    local file=$1
    shift
    cp "$file" edited
    # shellcheck disable=SC2016 # the inner shell expands it
    fakeroot sh -c 'chown 5:42 edited && chmod 2755 edited && "$@" && stat -c "%u:%g %a" edited' sh "$@" >status
    equal "$(cat status)" '5:42 2755'
    ! cmp -s "$file" edited
}
keeps_owner program mini-strip edited
keeps_owner program mini-objcopy --strip-debug edited
keeps_owner library.a mini-ranlib edited
keeps_owner library.a mini-ar q edited main.c
