// The page: one HTML file that holds its style, its scripts and the model as JSON.
#pragma once

#include "binutils/explain/model.h"
#include "binutils/explain/page/json.h"
#include "binutils/explain/space/space.h"

// `space` may be NULL, and the build may have no steps. The page has the views that they allow.
void write_page(const char *path, const char *title, const Build *build, const Space *space);

// units.c: the members "sources" and "units".
void describe_units(Json *json, const Build *build);

// modules.c: "modules".
void describe_modules(Json *json, const Build *build);

// files.c: "files", and the target's "machine", "machineName" and "relocationTypes".
void describe_files(Json *json, const Build *build);

// frames.c: "frames" and "slotKinds"; "imports".
void describe_frames(Json *json, const Build *build);
void describe_imports(Json *json, const Build *build);
