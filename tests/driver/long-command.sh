# A command that is too long for the kernel reaches its stage through a response file.
mkdir tools
cat >tools/as <<'END'
#!/bin/sh
cp "${1#@}" received
END
chmod +x tools/as
touch a.s
{
    echo "-Xassembler 'say \"hi\"'"
    printf -- '-Wa,--%0200000d\n' 0
} >arguments
mini-cc -B tools -c a.s @arguments
has received '^"say \\"hi\\""$' '^"--0+"$' '^"a\.o"$'
