# Each kind of output gets its start files and libraries, and nothing of gcc's.
touch a.o
plan() { mini-cc -### a.o "$@" 2>line; }
plan -l m -Wl,-z,now -L first
has line ' -pie -dynamic-linker /lib64/ld-linux-x86-64\.so\.2 ' \
    ' --build-id --eh-frame-hdr --as-needed -o a\.out -Lfirst ' \
    '/Scrt1\.o \S*/crti\.o a\.o -lm -z now --push-state ' \
    ' --as-needed \S*/unwinder\.so --pop-state --start-group \S*/libmini\.a -lc --end-group \S*/crtn\.o$'
lacks line gcc crtbegin
plan -no-pie -rdynamic
has line /crt1.o --export-dynamic
lacks line ' -pie'
plan -static -pthread
has line ' -static ' /crt1.o -lpthread
lacks line dynamic-linker unwinder
plan -static-pie
has line /rcrt1.o --no-dynamic-linker
plan -shared
lacks line crt1.o dynamic-linker
plan -r
lacks line crt libmini ' -lc' eh-frame build-id
plan -nostdlib -lgcc
has line 'a\.o \S*/libmini\.a$'
plan -nostartfiles
lacks line crt
plan -fuse-ld=bfd
has line '^ \S*/ld\.bfd '
refuses 'no program called ld\.absent' mini-cc -fuse-ld=absent a.o

# A program has a build ID and needs only the libraries that it uses, unless the user overrules.
echo 'int main(void) { return 0; }' >idle.c
mini-cc idle.c -lm -o idle
mini-readelf -dn idle >facts
has facts 'Build ID' 'libc\.so'
lacks facts 'libm\.so'
mini-cc idle.c -Wl,--no-as-needed,--build-id=none -lm -o idle
mini-readelf -dn idle >facts
has facts 'libm\.so'
lacks facts 'Build ID'

# A word after a linker's option may be its value, and then need not name a file.
mini-cc -shared idle.c -Wl,-rpath . -Wl,-soname libidle.so.1 -Xlinker -z now -o idle.so
mini-readelf -d idle.so >facts
has facts 'runpath: \[\.\]' 'soname: \[libidle\.so\.1\]' NOW
refuses 'missing\.a' mini-cc idle.c -Wl,--whole-archive missing.a
refuses 'is a folder' mini-cc idle.c -lm .
