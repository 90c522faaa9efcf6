// What the parts of mini-ar share. main.c turns the command line into a Request and loads the
// archive as a Draft. read.c then lists, prints or extracts members, or edit.c changes the list and
// main.c saves it. script.c makes the same requests from a script.
#pragma once

#include "binutils/common/files/draft.h"
#include "lib/base/map.h"

typedef enum Operation {
    OPERATION_NONE = 0,
    OPERATION_DELETE = 'd',
    OPERATION_MOVE = 'm',
    OPERATION_PRINT = 'p',
    OPERATION_APPEND = 'q',
    OPERATION_REPLACE = 'r',
    OPERATION_INDEX = 's',
    OPERATION_LIST = 't',
    OPERATION_EXTRACT = 'x',
} Operation;

typedef enum Position { POSITION_DEFAULT, POSITION_AFTER, POSITION_BEFORE } Position;

typedef struct Request {
    Operation operation;
    Strings names; // of files or members
    Position position;
    const char *anchor; // the member that the position refers to
    size_t instance;    // which of the members that share a name is meant, from 1
    const char *output_folder;
    bool is_verbose, only_newer, keeps_paths, keeps_dates, shows_offsets;
} Request;

// An archive may hold several members of one name. A Finder hands each out once, in order.
typedef struct Finder {
    const Request *request;
    Draft *draft;
    Map first;           // from a name to the first member not yet taken
    DraftMember **later; // by position: the next member of the same name
} Finder;

Finder finder_start(const Request *request, Draft *draft);
DraftMember *finder_take(Finder *finder, const char *name); // NULL if there is none left
void finder_end(Finder *finder);

// The name that the file at `path` has, or would have, inside the archive.
const char *stored_name_for(const Request *request, const Draft *draft, const char *path);

// With -v, prints a line such as "a - x.o".
void announce(const Request *request, char action, const char *name);

void read_members(const Request *request, Draft *draft);
void edit_members(const Request *request, Draft *draft);

// Adds every member of the archive at `path` to the list.
void take_members_from(const Draft *draft, const char *path, DraftMembers *list);

// Carries out the MRI script on standard input.
void run_script(bool keeps_stamps);
