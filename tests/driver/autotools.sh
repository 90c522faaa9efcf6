# autoconf, automake and libtool build a static library, a shared one and a program, given only CC.
cp "$HERE"/data/project/* .
autoreconf --install 2>log
./configure CC=mini-cc >>log
make >>log
equal "$(./program)" 'hello 6 1'
readelf -d .libs/program >dynamic
has dynamic 'NEEDED.*libgreeting\.so\.1'
has .deps/main.Po 'shape\.h'
