CC = mini-cc
CFLAGS = -g

all: arguments greet guarded

guarded: greet.c
	$(CC) $(CFLAGS) -fstack-protector-strong $< -o $@

clean:
	rm -f arguments greet guarded *.html

.PHONY: all clean
