// Macro notes: the comments that `mini-cpp -fmacro-notes` leaves around each outermost expansion,
// from which origin.c works out where the text came from. To any other reader they are white space.
//
//     y = TWICE(x);        becomes, after a definition note at the macro's first use,
//     y = /*{7,5*/2 * /*:6*/x/*}13*/;
//
// A note is "/*", one of the characters below, its fields parted by commas, and "*/". Outside the
// notes, the preprocessor keeps every byte in its own line and column.
#pragma once

typedef enum MacroNote {
    NOTE_DEFINITION = '=', // number, line, 1 if in a system header, NAME, "file"
    NOTE_BEGIN = '{',      // the macro's number, and the column of its name
    NOTE_ARGUMENT = ':',   // what follows is the user's text, this many bytes after that name
    NOTE_BODY = ';',       // what follows was made by the macro again
    NOTE_END = '}',        // the column after the use, or 0 if it ends on a later line
} MacroNote;
