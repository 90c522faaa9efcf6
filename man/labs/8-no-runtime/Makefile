CC = mini-cc

all: bare caller clever-O0.s clever-O2.s

bare: start.s bare.c
	$(CC) -nostdlib -static $^ -o $@

caller: caller.c mix.s
	$(CC) $^ -o $@

clever-%.s: clever.c
	$(CC) -$* -S -fno-asynchronous-unwind-tables $< -o $@

clean:
	rm -f bare caller clever-*.s *.o *.html

.PHONY: all clean
