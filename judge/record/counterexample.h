/* A counterexample as a part of a record. */
#pragma once

#include "codec/json.h"
#include "model/counterexample.h"

/* Adds the member `counterexample` to the object that is open. */
void record_put_counterexample(struct json_writer *record, const struct counterexample *found);
