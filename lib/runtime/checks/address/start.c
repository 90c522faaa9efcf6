#include "lib/runtime/checks/report/report.h"

ENTRY void __mini_start_address(void) {
    start_reporting(CHECK_ADDRESS);
}
