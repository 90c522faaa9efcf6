CFLAGS = -O2 -g -Wall
program: main.o shapes.o
	$(CC) $^ -lm -o $@
main.o shapes.o: shapes.h
