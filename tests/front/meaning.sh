# Initialisers, variable sizes and GNU's operators keep their meaning when they are rewritten.
mini-cc -w "$HERE/data/meaning.c" -o meaning
./meaning
