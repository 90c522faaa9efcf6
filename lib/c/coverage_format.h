// The two files of coverage, as gcc 12 writes them. The compiler writes the notes (.gcno), which
// hold each function's flow graph and the lines of each block. The program adds to the counts
// (.gcda) whenever it ends. mini-gcov puts the two together.
//
// A word is four bytes, a count is eight, and a string is a word that gives its size, then its
// bytes and a NUL. Nothing is padded. After its heading, a file is a list of records: a tag, the
// size of the rest in bytes, and the rest.
//
//     notes:   magic version stamp 0 folder 1
//       FUNCTION  identity, two checksums, name, is_artificial, file, line, column, line, column
//       BLOCKS    how many
//       ARCS      a block, and then a target and flags for each arc that leaves it
//       LINES     a block, and then lines. A line 0 comes before a file's name; no name ends it.
//
//     counts:  magic version stamp checksum
//       SUMMARY   the runs, and the sum of each run's largest count in the whole program
//       FUNCTION  identity, two checksums
//       COUNTS    one for each arc that is off the tree. A negative size stands for as many zeros.
//       CALLEES   under -fprofile-generate, more counts. For each call through a pointer: how often
//                 it was made, GCOV_KEPT_CALLEES, and that many pairs of a function and a count.
//       and a last word of 0
#pragma once

#define GCOV_NOTES_MAGIC 0x67636e6fU  // "gcno"
#define GCOV_COUNTS_MAGIC 0x67636461U // "gcda"
#define GCOV_VERSION 0x4232322aU      // "B22*", for 12.2

#define GCOV_RELEASE "12.2.0"

#define GCOV_FUNCTION 0x01000000U
#define GCOV_BLOCKS 0x01410000U
#define GCOV_ARCS 0x01430000U
#define GCOV_LINES 0x01450000U
#define GCOV_COUNTS 0x01a10000U
#define GCOV_CALLEES 0x01a90000U
#define GCOV_SUMMARY 0xa1000000U

enum { GCOV_WORD_SIZE = 4, GCOV_COUNT_SIZE = 8 };

// Every function has these two blocks, which hold no code.
enum { GCOV_ENTRY_BLOCK, GCOV_EXIT_BLOCK, GCOV_FIRST_BLOCK };

typedef enum GcovArcFlag {
    GCOV_ON_TREE = 1, // it has no counter: its count follows from the others
    GCOV_FAKE = 2,    // from a call to the exit, for the times when the call does not return
    GCOV_FALLS_THROUGH = 4,
} GcovArcFlag;

// The record by which an object tells the runtime of its counters has room for this many kinds.
// Those of arcs are the first.
enum { GCOV_CALLEES_KIND = 4, GCOV_COUNTER_KINDS = 8 };

enum { GCOV_KEPT_CALLEES = 4, GCOV_COUNTS_PER_CALL = 2 + 2 * GCOV_KEPT_CALLEES };

// What stands for a function among the CALLEES. It is made of the checksums of its FUNCTION.
#define GCOV_CALLEE(function) ((function)->line_checksum ^ (function)->graph_checksum)
