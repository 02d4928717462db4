/* The languages that a package may name. */
#pragma once

#include "base/strlist.h"

/* Their names. There are none if the user's settings have a fault, which judging will report. */
struct strlist known_languages(void);
