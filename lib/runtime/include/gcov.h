/* What a program that was compiled with --coverage can ask of the runtime. */
#ifndef __MINI_GCOV_H
#define __MINI_GCOV_H

/* Sets every count to zero. */
void __gcov_reset(void);

/* Writes the counts now. They are not written again unless they are reset. */
void __gcov_dump(void);

#endif
