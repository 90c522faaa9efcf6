# Every public header of glibc compiles by itself, with and without _GNU_SOURCE.
dpkg -L libc6-dev >installed 2>/dev/null || skip "no package lists glibc's headers"
sed -En 's,^/usr/include/(x86_64-linux-gnu/)?(.*\.h)$,\2,p' installed |
    grep -Ev '^(bits|gnu|finclude)/' >headers
has headers '^stdio.h$' '^sys/socket.h$'
while read -r header; do
    source=${header//\//-}.c
    printf '#include <%s>\nint main(void) { return 0; }\n' "$header" >"$source"
    case $header in
    regexp.h | sys/elf.h | sys/vm86.h) # these stop any compiler
        refuses '#error' mini-cc -fsyntax-only "$source"
        rm "$source"
        ;;
    esac
done <headers
mini-cc -S ./*.c
mini-cc -S -D_GNU_SOURCE ./*.c
