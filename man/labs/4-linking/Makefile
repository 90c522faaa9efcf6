CC = mini-cc

count: main.o tally.o
	$(CC) main.o tally.o -o count

main.o: main.c tally.h
	$(CC) -c main.c

tally.o: tally.c tally.h
	$(CC) -c tally.c

clean:
	rm -f count liar *.o *.map *.html

.PHONY: clean
