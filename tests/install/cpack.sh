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

# The .deb's programs take the system's libraries, and say which.
has needs 'libc6 ' libelf1 libdw1 libcapstone libzstd1 libdeflate0
for program in root/usr/bin/*; do
    readelf -d "$program" >dynamic
    has dynamic 'NEEDED.*libc\.so'
done

# has_notice PREFIX PACKAGE: its notice, every licence that this refers to, and the exact source.
has_notice() {
    local notices=$1/share/doc/mini/notices licence
    cmp "/usr/share/doc/$2/copyright" "$notices/$2.copyright"
    grep -qFx "$(dpkg-query -Wf 'Source: ${source:Package} ${source:Version}' "$2:amd64")" "$notices/README"
    while read -r licence; do
        [[ ! -f /usr/share/$licence ]] || cmp "/usr/share/$licence" "$notices/$licence"
    done < <(grep -oE 'common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]' "$notices/$2.copyright" || true)
}

# Whatever a program defines itself, rather than takes from a shared library, needs a notice.
nm --defined-only "$BUILD"/bin/* >defined
for library in libc6-dev:__libc_start_main libelf-dev:elf_begin libdw-dev:dwarf_begin \
    libcapstone-dev:cs_open zlib1g-dev:inflate libzstd-dev:ZSTD_decompress liblzma-dev:lzma_code \
    libbz2-dev:BZ2_bzDecompress libdeflate-dev:libdeflate_zlib_compress; do
    if grep -q " ${library#*:}$" defined; then has_notice 'my tools' "${library%:*}"; fi
done
has_notice 'my tools' libiberty-dev
has_notice root/usr libiberty-dev
absent root/usr/share/doc/mini/notices/libc6-dev.copyright
echo '!<arch>' >libstray.a
refuses 'no Debian package owns libstray.a' "$ROOT/lib/packaging/gather-notices" notices libstray.a

for prefix in 'my tools' root/usr; do
    for kind in -pie -static; do
        PATH=/nowhere "$prefix/libexec/mini/cc" "$kind" "$HERE"/data/project/*.c -lm -o program
        equal "$(./program)" '12 4'
        rm program
    done
done
