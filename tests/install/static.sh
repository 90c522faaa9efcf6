# A stage that needs no libelf is static wherever glibc can be, whatever the state of libelf.a.
cmake -N -L "$BUILD" >options
if ! grep -qx MINI_STATIC:BOOL=ON options || grep -qx MINI_SANITIZE:BOOL=ON options; then
    for program in "$BUILD"/bin/*; do
        readelf -d "$program" >dynamic
        has dynamic 'NEEDED.*libc\.so'
        lacks dynamic 'libbz2|liblzma'
    done
else
    echo 'int main(void) { return 0; }' >main.c
    gcc -static main.c -lzstd -ldeflate -lm || skip 'this system has no static libraries'
    for stage in cc cpp cc1 ld; do
        readelf -l "$BUILD/bin/mini-$stage" >segments
        lacks segments INTERP
    done

    # The assembler is static exactly when libelf allows.
    echo 'void elf_begin(void); int main(void) { elf_begin(); }' >main.c
    readelf -l "$BUILD/bin/mini-as" >segments
    if gcc -static main.c -lelf -lzstd -lz; then lacks segments INTERP; else has segments INTERP; fi
fi
