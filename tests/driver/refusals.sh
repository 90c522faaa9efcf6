# A command line that cannot be honoured is refused by name before anything runs.
touch a.c b.c c.cpp
mkdir other
touch other/a.c
refuses "'-shraed'; did you mean '-shared'" mini-cc -shraed a.c
refuses "did you mean '-O2'" mini-cc -02 a.c
refuses "did you mean '-lm'" mini-cc a.c -1m
refuses "did you mean '-fvisibility=hidden'" mini-cc -fvisibilty=hidden a.c
refuses "option '--nothing-like-it'\$" mini-cc --nothing-like-it a.c
refuses "'-m32' is not supported: .*64-bit" mini-cc -m32 a.c
refuses "'-fsanitize=address' is not supported" mini-cc -fsanitize=address a.c
refuses "missing argument to '-o'" mini-cc a.c -o
refuses 'no input files' mini-cc -Wall
refuses 'absent\.c: No such file' mini-cc absent.c
refuses 'other is a folder' mini-cc other
refuses 'long dash' mini-cc a.c $'\xe2\x80\x93'Wall
refuses 'c\.cpp is named as a C\+\+ file' mini-cc c.cpp
refuses "language 'c\+\+'" mini-cc -x c++ a.c
refuses 'put -x c before' mini-cc -
refuses '-o names one file' mini-cc -c a.c b.c -o both.o
refuses 'both be compiled to a\.o' mini-cc -c a.c other/a.c
