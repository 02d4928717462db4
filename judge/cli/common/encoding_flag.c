/* The flag that names a code page. */
#include "cli/common/encoding_flag.h"

const struct flag flag_encoding = {
    .name = "encoding",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "Read what is not UTF-8 in this code page",
};
