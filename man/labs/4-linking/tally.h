#pragma once

extern int tally;

void add_to_tally(int amount);
