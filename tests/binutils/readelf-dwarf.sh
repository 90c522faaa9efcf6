# Debugging information of each version, from both compilers, is shown as GNU's readelf shows it.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
source=$HERE/data/kinds.c
gcc -g3 -gz -O2 -gpubnames -c "$source" -o five.o
gcc -g3 -gdwarf-4 -O2 -m32 -c "$source" -o four.o
gcc -g3 -gdwarf-2 -gstrict-dwarf -O1 -fno-asynchronous-unwind-tables -c "$source" -o two.o
gcc -g -gdwarf64 -O1 -c "$source" -o long-offsets.o
clang -g -O1 -c "$source" -o clang.o
clang -g -O1 --target=s390x-linux-gnu -c "$source" -o big-endian.o
g++ -gdwarf-4 -fdebug-types-section -O1 -c "$HERE/data/templates.cc" -o types.o
gcc five.o -o program
objcopy --only-keep-debug program program.debug
objcopy -S --add-gnu-debuglink=program.debug program stripped

for file in five.o four.o two.o long-offsets.o clang.o big-endian.o types.o program stripped; do
    # A file of debugging information lists .eh_frame without its contents, which counts as a failure.
    if [[ $file == stripped ]]; then status=1; else status=0; fi
    like_gnu --status $status readelf -w "$file"
    like_gnu --status $status readelf -wLF "$file"
    like_gnu readelf -W --debug-dump=info,decodedline "$file"
done
has ours.out 'loaded from program.debug'
like_gnu readelf -wi --dwarf-depth=1 program
like_gnu readelf -wi --dwarf-start=0x"$(readelf -wi program | sed -n 's/^ <1><\(.*\)>.*subprogram.*/\1/p' | tail -1)" program

printf '\x10\0\0\0\x05\0\x01\x08\0\0\0\0\x7f' >short
objcopy --update-section .debug_info=short program damaged
refuses 'damaged: .debug_info is truncated or damaged' mini-readelf -wil damaged >listing
has listing 'Line Number Statements'
