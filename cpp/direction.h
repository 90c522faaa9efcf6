// -Wbidi-chars. Unicode's controls for right-to-left text reorder what an editor shows. One that is
// left open reaches past its comment or string, and can make code look like part of a comment.
#pragma once

#include "cpp/preprocessor.h"

void check_text_direction(Preprocessor *pp); // of the whole of the current source
