// The parameters of a macro or of .irp: reading their arguments, and putting those into the body.
// Both work on plain text, and both have further forms after .altmacro.
#pragma once

#include "as/syntax/expression.h"

typedef struct Parameter {
    Text name;
    Buffer value; // in a definition, the default
    bool is_required, takes_rest;
} Parameter;

typedef VECTOR(Parameter) Parameters;

// NULL if there is none.
Parameter *find_parameter(const Parameters *parameters, Text name);
void add_parameter(Assembler *as, Parameters *parameters, Parameter parameter);
void free_parameters(Parameters *parameters);

typedef enum Commas { ALL_COMMAS_SPLIT, BRACKETS_HOLD_COMMAS } Commas;

// Each appends to `value`: one argument, or all that is left of the statement.
void read_argument(Assembler *as, Buffer *value, Commas commas);
void read_remaining_arguments(Assembler *as, Buffer *value);
void read_unspaced(Assembler *as, Buffer *value); // spaces count only inside quotes

// Appends the body to `result`, with each parameter replaced. LOCAL adds to the parameters.
void substitute(Assembler *as, Buffer *result, Text body, Parameters *parameters);
