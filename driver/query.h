// The questions that people and build systems put to a compiler.
#pragma once

#include "driver/request.h"

// Prints the answer to request->query on standard output.
void answer_query(const Request *request);

// What `cc -v` alone prints, on standard error.
void describe_configuration(const Request *request);
