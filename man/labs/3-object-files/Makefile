CC = mini-cc
AS = mini-as

all: zoo bytes.o

zoo: zoo.o

clean:
	rm -f zoo small *.o *.html

.PHONY: all clean
