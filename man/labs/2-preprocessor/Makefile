CC = mini-cc

all: macros names

# This one does not build until you have mended point.h.
draw: draw.c point.h segment.h
	$(CC) draw.c -o draw

clean:
	rm -f macros names draw draw.i

.PHONY: all clean
