# The same sources give the same bytes in any folder, at any time, with any number of threads.
# build FOLDER OPTION...
build() (
    mkdir -p "$1"
    cp "$HERE"/data/project/* "$1"
    cd "$1" || exit
    echo 'const char built[] = __DATE__ " " __TIME__ " " __TIMESTAMP__ " " __FILE__;' >stamp.c
    printf '.globl nothing\nnothing: ret\n' >nothing.s
    printf '#define NAME other\n.globl NAME\nNAME: ret\n' >other.S
    printf '#include <stdarg.h>\nint next(va_list list) { return va_arg(list, int); }\n' >built-in.c
    export TMPDIR=$PWD SOURCE_DATE_EPOCH=86400
    mini-cc "${@:2}" -fPIC -c main.c shapes.c stamp.c nothing.s other.S built-in.c
    mini-ar rcs library.a shapes.o stamp.o
    mini-cc "${@:2}" -Wl,--build-id main.c stamp.c library.a -lm -o dynamic
    mini-cc "${@:2}" -static main.o library.a -lm -o static
    mini-cc -shared shapes.o nothing.o -o library.so
    mini-strip dynamic -o stripped
)

build one -O2
TZ=Asia/Tokyo build "another folder/two" -O2
diff -r one "another folder/two"
has one/stamp.o 'Jan  2 1970 00:00:00 Fri Jan  2 00:00:00 1970 stamp\.c'

# Debug information names the folder, unless that is mapped away.
build three -g -ffile-prefix-map="$PWD/three=."
taskset -cp "$(taskset -cp $$ | grep -oE '[0-9]+$')" $$ >/dev/null
build four -g -ffile-prefix-map="$PWD/four=."
diff -r three four

# Nor does it matter where mini is, although a declaration may come from one of its own headers.
printf '#include <unwind.h>\nvoid f(void) { _Unwind_Resume(0); }\n' >resume.c
mini-cc -S resume.c
has resume.s 'unwind\.h'
lacks resume.s 'lib/mini'
