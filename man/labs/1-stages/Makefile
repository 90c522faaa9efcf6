# Each rule is one stage.
SYSTEM = $(dir $(shell mini-cc -print-file-name=crt1.o))

hello: hello.o
	mini-ld -dynamic-linker /lib64/ld-linux-x86-64.so.2 -L$(SYSTEM) \
	    $(SYSTEM)crt1.o $(SYSTEM)crti.o hello.o -lc $(SYSTEM)crtn.o -o hello

hello.o: hello.s
	mini-as hello.s -o hello.o

hello.s: hello.i
	mini-cc1 hello.i -o hello.s

hello.i: hello.c
	mini-cpp hello.c -o hello.i

clean:
	rm -f hello *.i *.s *.o *.html

.PHONY: clean
