// The little languages in objcopy's arguments, such as ".text+0x100" and "start=.data:8,global".
// Each function adds what it reads to the plan. A mistake ends the program with a message.
#pragma once

#include "binutils/common/edit/plan.h"

void take_section_renaming(Plan *plan, const char *argument);  // OLD=NEW[,FLAG]...
void take_section_flags(Plan *plan, const char *argument);     // PATTERN=FLAG[,FLAG]...
void take_section_alignment(Plan *plan, const char *argument); // PATTERN=NUMBER
void take_section_address(Plan *plan, const char *argument, ChangeKind kind); // PATTERN{=+-}NUMBER

// Both take SECTION=FILE. The file of an input is read at once.
void take_section_input(SectionFiles *files, const char *argument);
void take_section_output(SectionFiles *files, const char *argument);

void take_symbol_renaming(Plan *plan, const char *argument); // OLD=NEW
void take_new_symbol(Plan *plan, const char *argument);      // NAME=[SECTION:]NUMBER[,FLAG]...

// Files with one name or one pair "OLD NEW" on each line. A # starts a comment.
void read_name_list(NameSet *set, const char *path);
void read_renaming_list(Plan *plan, const char *path);

Text read_contents(const char *path);
