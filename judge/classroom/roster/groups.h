/* The groups that a roster or a gradebook lists, and the hand-ins that are named after them. */
#pragma once

#include "classroom/import/download.h"
#include "classroom/roster/roster.h"

struct team {
    const char *name; /* as the table first has it */
    ARRAY(const struct roster_entry *) members;
    ARRAY(struct student *) hand_ins; /* those that are named after it */
};

/* A zeroed one has no groups. */
struct groups {
    const struct roster *roster;
    ARRAY(struct team) teams;
    struct map exact; /* from names to teams */
    struct map loose; /* the same, for names as a platform or a student may change them */

    /* The column is of those who hand in together, and not of lab sections or the like. */
    bool are_teams;
};

/* Reads the column of groups of ROSTER, which must outlive GROUPS. It may have none. */
void groups_init(struct groups *groups, const struct roster *roster);
void groups_release(struct groups *groups);

/* Whether NAME could be that of a group. */
bool groups_have(const struct groups *groups, const char *name);

/* Whether TEAM may be another that was typed differently, as "Team 1" and "team1" may be. */
bool groups_have_lookalike(const struct groups *groups, const struct team *team);

/* Decides whether the groups are teams, unless the teacher DECLARED them so, and sets the group of
 * each hand-in that is a whole team's. It is an input error if the hand-ins could as well be the
 * students' as the groups'. */
MUST_CHECK int groups_find_hand_ins(struct groups *groups, struct download *download, bool declared,
                                    struct error *error);
