# meson builds a static library, a shared one and a program, given only CC.
CC=mini-cc meson setup out "$HERE/data/project"
ninja -C out
equal "$(out/program)" 'hello 6 1'
readelf -d out/program >dynamic
has dynamic 'NEEDED.*libgreeting\.so\.1'
