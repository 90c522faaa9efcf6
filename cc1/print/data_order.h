// Holds back the objects that gcc would write later, so that neighbours in memory are the same.
#pragma once

#include "cc1/print/print.h"

void print_data_in_turn(Printer *printer, const IrData *data);

// The two halves of that. Holding reads nothing that lowering may change of a symbol.
bool must_hold_data(const IrData *data);
void hold_data(const IrData *data);

void print_held_data(Printer *printer); // at the end of the file
