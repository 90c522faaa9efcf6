// The parts of the grammar that one file parses for another.
#pragma once

#include "ld/script/scanner.h"

// expression.c
Expression *parse_expression(Scanner *scanner);
Expression *make_binary(Scanner *scanner, Operation operation, Expression *left, Expression *right);
Expression *make_reference(Scanner *scanner, const char *name); // to a symbol, or to "."

// statements.c. An assignment, PROVIDE or ASSERT, if one comes next.
Statement *parse_assignment(Scanner *scanner);

// Handles INCLUDE, if that comes next, by calling `parse_one` until the named file is used up.
typedef void ItemParser(Scanner *scanner, void *context);
bool parse_include(Scanner *scanner, ItemParser *parse_one, void *context);

bool parse_entry(Scanner *scanner);

// Each of these begins after its keyword.
void parse_memory(Scanner *scanner);       // memory.c
void parse_region_alias(Scanner *scanner); // memory.c
void parse_segments(Scanner *scanner);     // memory.c
void parse_sections(Scanner *scanner);     // sections.c
void parse_insert(Scanner *scanner);       // sections.c

// memory.c. The name of a region that has been declared.
Region *parse_region_name(Scanner *scanner);

// versions.c
void parse_version_node(Scanner *scanner);
