/* Lower ports need root. */
#include "cli/common/port_flag.h"

#include <stdint.h>

const struct flag flag_port = {
    .name = "port",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1024,
    .maximum = UINT16_MAX,
    .help = "Listen on this port, not on one that is free",
};
