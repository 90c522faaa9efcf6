/* Gathers the tool's own variables, and not those of the harness or of the system's libraries,
   so that worker.c can give them their first values again before each run. */
SECTIONS {
  .tool_state : ALIGN(64) {
    tool_state_start = .;
    QUAD(0) /* so that the section has contents, whichever kind comes first */
    EXCLUDE_FILE(/usr/lib/* /lib/* *harness.dir/*) *(.data .bss)
    . = ALIGN(64);
    tool_state_end = .;
  }
} INSERT BEFORE .data;
