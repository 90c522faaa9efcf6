# The output and the messages are the same on one thread and on many.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

g++ -c -g -O1 "$HERE/data/throw.cc" "$HERE/data/catch.cc"
for threads in 1 3 8; do
    inputs=(catch.o throw.o "-Wl,--threads=$threads")
    link_cxx "${inputs[@]}" -static -o static.$threads
    link_cxx "${inputs[@]}" -static-pie -Wl,--gc-sections -o collected.$threads
    link_cxx "${inputs[@]}" -r -lstdc++ -o object.$threads
    exits 1 link_cxx "${inputs[@]}" -static -Wl,--wrap=malloc,--wrap=free 2>messages.$threads
    for result in static collected object messages; do cmp $result.1 $result.$threads; done
done
has messages.1 "undefined reference to '__wrap_malloc'"

build_id() {
    exiting start "\$$1"
    mini-ld start.o "$2"
    readelf -n a.out | grep -oP 'Build ID: \K.*'
}
[[ $(build_id 1 --build-id) =~ ^[0-9a-f]{40}$ && $(build_id 1 --build-id=md5) =~ ^[0-9a-f]{32}$ ]]
build_id 1 --build-id >first
build_id 2 --build-id >second
exits 1 cmp -s first second
equal "$(build_id 1 --build-id=0x0123ab)" 0123ab
