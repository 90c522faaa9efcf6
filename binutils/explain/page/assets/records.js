// The records of an ELF file, from the System V ABI. A field is [name, size, meaning], where
// the meaning is words or a function of the value and {stringAt, symbolName, sectionName}.

const namedBy = (names) => (value) => names[value] ?? "";
const nameIn = (value, context) => `the name "${context.stringAt(Number(value))}"`;

const SEGMENT_TYPES = {
  1: "LOAD: map this into memory",
  2: "DYNAMIC: for the loader",
  3: "INTERP: the loader's path",
  4: "NOTE",
  6: "PHDR: this table",
  7: "TLS: each thread's variables",
  0x6474e550: "GNU_EH_FRAME: for unwinding",
  0x6474e551: "GNU_STACK: the stack's access",
  0x6474e552: "GNU_RELRO: read-only once relocated",
  0x6474e553: "GNU_PROPERTY",
};

const SECTION_TYPES = {
  0: "NULL",
  1: "PROGBITS: the program's own bytes",
  2: "SYMTAB",
  3: "STRTAB",
  4: "RELA",
  5: "HASH",
  6: "DYNAMIC",
  7: "NOTE",
  8: "NOBITS: zeros that are not in the file",
  9: "REL",
  11: "DYNSYM",
  14: "INIT_ARRAY",
  15: "FINI_ARRAY",
  17: "GROUP",
  0x6ffffff6: "GNU_HASH",
  0x6ffffffe: "VERNEED",
  0x6fffffff: "VERSYM",
};

const DYNAMIC_TAGS = {
  0: "NULL: the end",
  1: "NEEDED: a library",
  2: "PLTRELSZ",
  3: "PLTGOT",
  4: "HASH",
  5: "STRTAB",
  6: "SYMTAB",
  7: "RELA",
  8: "RELASZ",
  9: "RELAENT",
  10: "STRSZ",
  11: "SYMENT",
  12: "INIT",
  13: "FINI",
  14: "SONAME",
  15: "RPATH",
  17: "REL",
  18: "RELSZ",
  19: "RELENT",
  20: "PLTREL",
  21: "DEBUG",
  23: "JMPREL",
  25: "INIT_ARRAY",
  26: "FINI_ARRAY",
  27: "INIT_ARRAYSZ",
  28: "FINI_ARRAYSZ",
  29: "RUNPATH",
  30: "FLAGS",
  0x6ffffef5: "GNU_HASH",
  0x6ffffff0: "VERSYM",
  0x6ffffff9: "RELACOUNT",
  0x6ffffffa: "RELCOUNT",
  0x6ffffffb: "FLAGS_1",
  0x6ffffffe: "VERNEED",
  0x6fffffff: "VERNEEDNUM",
};
const TAGS_OF_STRINGS = [1n, 14n, 15n, 29n];

function explainSectionFlags(value) {
  const names = {
    [SECTION_LOADED]: "loaded",
    [SECTION_WRITE]: "writable",
    [SECTION_CODE]: "code",
    [SECTION_THREAD_LOCAL]: "thread-local",
  };
  return Object.keys(names)
    .filter((bit) => Number(value) & bit)
    .map((bit) => names[bit])
    .join(", ");
}

function explainSymbolKind(value) {
  const binding = ["local", "global", "weak"][value >> 4n] ?? "special";
  const type = {
    1: "variable",
    2: "function",
    3: "section",
    4: "file",
    6: "thread-local variable",
  }[value & 15n];
  return `${binding} ${type ?? "symbol"}`;
}

// A 32-bit file has narrower fields, and some of them in another order.
const WORD = build.wordSize;
const inFileOrder = (fields, narrowOrder) =>
  WORD === 8 ? fields : narrowOrder.map((index) => fields[index]);

const FILE_HEADER = [
  ["magic", 4, 'the bytes 7f and "ELF"'],
  ["class", 1, namedBy({ 1: "32-bit", 2: "64-bit" })],
  ["data", 1, namedBy({ 1: "little-endian" })],
  ["version", 1, ""],
  ["osabi", 1, namedBy({ 0: "System V", 3: "GNU" })],
  ["padding", 8, ""],
  [
    "e_type",
    2,
    namedBy({
      1: "REL: an object file",
      2: "EXEC: at fixed addresses",
      3: "DYN: may be loaded anywhere",
    }),
  ],
  ["e_machine", 2, (value) => namedBy({ [build.machine]: build.machineName })(value)],
  ["e_version", 4, ""],
  ["e_entry", WORD, "where execution starts"],
  ["e_phoff", WORD, "where the program headers are"],
  ["e_shoff", WORD, "where the section headers are"],
  ["e_flags", 4, ""],
  ["e_ehsize", 2, "the size of this header"],
  ["e_phentsize", 2, "the size of a program header"],
  ["e_phnum", 2, "how many there are"],
  ["e_shentsize", 2, "the size of a section header"],
  ["e_shnum", 2, "how many there are"],
  ["e_shstrndx", 2, "the section that holds their names"],
];

const WIDE_PROGRAM_HEADER = [
  ["p_type", 4, namedBy(SEGMENT_TYPES)],
  ["p_flags", 4, (value) => showAccess(Number(value))],
  ["p_offset", WORD, "where it is in the file"],
  ["p_vaddr", WORD, "where it goes in memory"],
  ["p_paddr", WORD, "not used"],
  ["p_filesz", WORD, "its size in the file"],
  ["p_memsz", WORD, "its size in memory; the rest is zeros"],
  ["p_align", WORD, "its alignment"],
];
const PROGRAM_HEADER = inFileOrder(WIDE_PROGRAM_HEADER, [0, 2, 3, 4, 5, 6, 1, 7]);

const SECTION_HEADER = [
  ["sh_name", 4, nameIn],
  ["sh_type", 4, namedBy(SECTION_TYPES)],
  ["sh_flags", WORD, explainSectionFlags],
  ["sh_addr", WORD, "its address in memory"],
  ["sh_offset", WORD, "where it is in the file"],
  ["sh_size", WORD, "its size"],
  ["sh_link", 4, (value, context) => context.sectionName(value)],
  ["sh_info", 4, ""],
  ["sh_addralign", WORD, "its alignment"],
  ["sh_entsize", WORD, "the size of an entry, in a table"],
];

const WIDE_SYMBOL_ENTRY = [
  ["st_name", 4, nameIn],
  ["st_info", 1, explainSymbolKind],
  ["st_other", 1, namedBy({ 2: "hidden", 3: "protected" })],
  [
    "st_shndx",
    2,
    (value, context) =>
      ({ 0: "undefined", 0xfff1: "absolute", 0xfff2: "common" })[value] ??
      `in ${context.sectionName(value)}`,
  ],
  ["st_value", WORD, "its offset in the section, or its address"],
  ["st_size", WORD, "its size"],
];
const SYMBOL_ENTRY = inFileOrder(WIDE_SYMBOL_ENTRY, [0, 4, 5, 1, 2, 3]);

const RELOCATION_ENTRY = [
  ["r_offset", WORD, "where the hole is"],
  ["type", WORD === 8 ? 4 : 1, (value) => build.relocationTypes[value] ?? ""],
  ["symbol", WORD === 8 ? 4 : 3, (value, context) => context.symbolName(Number(value))],
  ["r_addend", WORD, (value) => `add ${BigInt.asIntN(8 * WORD, value)}`],
];

const DYNAMIC_ENTRY = [
  ["d_tag", WORD, namedBy(DYNAMIC_TAGS)],
  [
    "d_val",
    WORD,
    (value, context) => (TAGS_OF_STRINGS.includes(context.values[0]) ? nameIn(value, context) : ""),
  ],
];

const RECORDS_BY_SECTION_TYPE = {
  2: SYMBOL_ENTRY,
  4: RELOCATION_ENTRY,
  6: DYNAMIC_ENTRY,
  9: RELOCATION_ENTRY.slice(0, -1), // the addend is in the hole
  11: SYMBOL_ENTRY,
};

const recordSize = (fields) => fields.reduce((sum, [, size]) => sum + size, 0);
