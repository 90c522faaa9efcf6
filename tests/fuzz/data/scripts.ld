/* as glibc writes one */
OUTPUT_FORMAT(elf64-x86-64)
SEARCH_DIR("/") GROUP ( plain.a AS_NEEDED ( versions.so ) ) INPUT(-l:thin.a)

ENTRY(_start) EXTERN(sum)
SECTIONS {
  . = 0x400000 + SIZEOF_HEADERS;
  .text : ALIGN(16) { *(.text .text.*) KEEP(*(SORT_BY_NAME(.init_array*))) } =0x90
  PROVIDE(etext = .);
  . = ALIGN(CONSTANT(MAXPAGESIZE));
  .data : AT(ADDR(.text) + SIZEOF(.text)) { first = .; pic.o(.data*) LONG(first) BYTE(1 << 2) . += 8; }
  .bss (NOLOAD) : { *(.bss) *(COMMON) }
  last = DEFINED(sum) ? MAX(LOADADDR(.data), 4K) / 2 : ~1 % 3;
  ASSERT(last > 0, "empty")
  /DISCARD/ : { *(.comment) *(EXCLUDE_FILE(user.o) .note*) }
}

MEMORY { rom (rx) : ORIGIN = 0x10000, LENGTH = 64K  ram (rw) : ORIGIN = 1M, LENGTH = 1M }
SECTIONS { .text : { *(.text*) } > rom  .data : { *(.data*) } > ram AT > rom
  top = ORIGIN(ram) + LENGTH(ram); }

PHDRS { code PT_LOAD FILEHDR PHDRS FLAGS(5); data PT_LOAD; }
SECTIONS { . = 0x1000 + SIZEOF_HEADERS; .text : { *(.text*) } :code  .data ALIGN(4096) : { *(.data*) } :data }

VERSION { ONE { global: *; }; }
alias = _start + 1; HIDDEN(secret = ABSOLUTE(alias) & 0xff);
