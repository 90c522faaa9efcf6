CC = mini-cc
CFLAGS = -g

all: where game

# At fixed addresses, so that those in the file are those in memory.
game: LDFLAGS = -no-pie

clean:
	rm -f where game patched addresses *.o *.html

.PHONY: all clean
