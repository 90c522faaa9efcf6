CC = mini-cc
CFLAGS = -fPIC

all: with-archive with-shared spy.so

libcoins.a: cents.o dollars.o
	mini-ar rcs $@ $^

libcoins.so: cents.o dollars.o
	$(CC) -shared $^ -o $@

spy.so: spy.o
	$(CC) -shared $^ -o $@

with-archive: main.o libcoins.a
	$(CC) $^ -o $@

with-shared: main.o libcoins.so
	$(CC) main.o -L. -lcoins -o $@

main.o cents.o dollars.o: coins.h

clean:
	rm -f with-* wrapped cheap.c *.o *.a *.so

.PHONY: all clean
