/* The parts of a package that tell of the problem and its makers, and never change a verdict. */
#pragma once

#include "package/loader.h"

/* Warns of what is missing or misspelt among those keys of problem.yaml, whose ROOT may be null. */
void description_check(struct loader *loader, const struct node *root);

/* The same for a person or a list of them. PEOPLE may be null. */
void description_check_people(struct loader *loader, const struct node *people);
