# A field that is added to the IR is stored with no further work, or else stops the build.
cp -r "$ROOT/cc1" "$ROOT/lib" .
mkdir -p generated/cc1/lto
fields=generated/cc1/lto/fields.h

# with DECLARATION: adds that to IrCall, and compiles the layouts.
with() {
    sed "s/^} IrCall;/$1\n&/" "$ROOT/cc1/ir/ir.h" >cc1/ir/ir.h
    cmake -DROOT="$PWD" -DOUTPUT=$fields -P cc1/lto/list_fields.cmake &&
        mini-cc -fsyntax-only -D_GNU_SOURCE -I. -Igenerated cc1/lto/layouts.c
}
with ''
digest=$(grep SOURCE_DIGEST $fields)
with 'unsigned short one, two[3]; bool three : 1; IrBlockArgument four; const char *five; IrSymbol *six;'
has $fields 'PLAIN\(one,' 'PLAIN\(two,' 'BITS\(three\)' 'PLAIN\(four\.size,' 'STRING\(five\)' 'SYMBOL\(six\)'
lacks $fields "$digest"

refuses 'the pointers in IrCall have changed' with 'float *weights;'
refuses 'the pointers in IrCall have changed' with 'VECTOR(int) list;'
refuses 'invalid operands' with 'Text unknown;'
refuses "cannot read 'void" with 'void (*hook)(void);'
