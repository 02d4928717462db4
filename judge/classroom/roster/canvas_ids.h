/* Canvas's team_2_102_9002_main.c is user 102's for the group "team_2", or else user 2's file
 * 9002_main.c. The download is read in the second way first, with the user 102 as the other id. */
#pragma once

#include "classroom/import/download.h"
#include "classroom/roster/roster.h"

/* Reads in the first way those students whom the download alone shows to need it. */
void canvas_ids_settle_plain_cases(struct download *download);

/* Decides for the rest, by ROSTER if that has either id. It may be null. */
void canvas_ids_settle(struct download *download, const struct roster *roster);
