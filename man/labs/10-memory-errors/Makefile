CC = mini-cc
CFLAGS = -w

PROGRAMS = squares names list average

all: $(PROGRAMS)

clean:
	rm -f $(PROGRAMS) a.out

.PHONY: all clean
