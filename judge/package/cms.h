/* A task in the Italian format of CMS: a plain folder with input/, output/ and a task.yaml. */
#pragma once

#include "package/loader.h"

/* Takes the limits and the named files from task.yaml, if there is one. A kind of task that needs
 * more than that is a fatal fault. */
void cms_read(struct loader *loader);
