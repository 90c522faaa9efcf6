# The tarball and the .deb hold a working toolchain, and the .deb shadows nothing of the system's.
# tests/install/packages does the same from a fresh clone, which takes minutes.
cpack --config "$BUILD/CPackConfig.cmake" -B packages >log
mkdir 'my tools'
tar -xf packages/mini-*-x86_64-linux.tar.gz -C 'my tools' --strip-components=1
dpkg-deb --extract packages/mini-toolchain_*.deb root
equal "$(ls root/usr/bin)" "$(ls "$BUILD/bin")"
dpkg-deb --field packages/*.deb Depends >needs
has needs libc6-dev
lacks needs '(^| )(gcc|binutils)'

for prefix in 'my tools' root/usr; do
    for kind in -pie -static; do
        PATH=/nowhere "$prefix/libexec/mini/cc" "$kind" "$HERE"/data/project/*.c -lm -o program
        equal "$(./program)" '12 4'
        rm program
    done
done
