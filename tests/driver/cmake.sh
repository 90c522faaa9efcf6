# CMake builds a static library, a shared one and a program, given only CC.
CC=mini-cc cmake -S "$HERE/data/project" -B out >log
cmake --build out >>log
equal "$(out/program)" 'hello 6 1'
test -f out/libarea.a
readelf -d out/program >dynamic
has dynamic 'NEEDED.*libgreeting\.so\.1'
