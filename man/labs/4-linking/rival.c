int tally = 7;
