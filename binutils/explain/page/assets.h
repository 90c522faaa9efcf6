// The files in assets/, which embed.cmake turns into strings when mini is built.
#pragma once

extern const char page_markup[]; // with a comment where each of the others goes
extern const char page_style[];
extern const char page_script[];
