/* As an operating-systems course writes it. */
OUTPUT_FORMAT("elf64-x86-64", "elf64-x86-64", "elf64-x86-64")
OUTPUT_ARCH(i386:x86-64)
ENTRY(boot)
HIGH = 0xffffffff80000000;

SECTIONS
{
	. = 1M;
	.boot : { KEEP(*(.multiboot)) *(.boot) }

	. = ALIGN(0x1000) + HIGH;
	.text : AT(ADDR(.text) - HIGH) {
		*(.text .text.*)
		. = ALIGN(16);
		PROVIDE(text_end = .);
		PROVIDE(unasked = .);
		ASSERT(. - ADDR(.text) < 4K, "the code is too large");
	} =0xcc

	.rodata ALIGN(4K) : AT(ADDR(.rodata) - HIGH) {
		table_start = .;
		KEEP(*(SORT(.table.*)))
		table_end = .;
		BYTE(1) SHORT(2) LONG(table_end - table_start) QUAD(LOADADDR(.text))
	}
	. = ALIGN(CONSTANT(MAXPAGESIZE));
	.data : { *(EXCLUDE_FILE(*other.o) .data) other.o(.data) }
	.bss (NOLOAD) : { *(COMMON) *(.bss) . += 0x100; }
	.stack : { . = ALIGN(16); . = . + 8K; stack_top = .; }
	text_size = SIZEOF(.text);
	heap = DEFINED(heap) ? heap : 0x4000;
	/DISCARD/ : { *(.comment) *(.eh_frame) *(.note*) *(.junk) }
}
