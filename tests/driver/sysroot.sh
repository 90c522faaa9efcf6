# glibc is found in Debian's, Fedora's and Arch's layouts, and its absence is explained.
touch a.c
for folder in usr/lib usr/lib64 usr/lib/x86_64-linux-gnu; do
    mkdir -p "root/$folder"
    touch "root/$folder/crti.o"
    mini-cc -### --sysroot root a.c 2>plan
    has plan "mini-cpp .*--sysroot=root" "mini-ld .*--sysroot=root .*-Lroot/$folder .*root/$folder/Scrt1.o"
done
refuses 'install libc6-dev' mini-cc --sysroot=empty a.c
mini-cc -### --sysroot=empty -nostdlib a.c 2>plan
