# Only the last three build as they stand. `make -k everything` tries them all.
CC = mini-cc

all: g h i

everything: a b c d e f all

clean:
	rm -f a b c d e f g h i *.i *.s *.o *.html

.PHONY: all everything clean
