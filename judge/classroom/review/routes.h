/* What the page may ask of a review. report/web/server.js is the other side.
 *
 *   GET  /         the page
 *   GET  /records  its records alone, for when the class has been graded again
 *   POST /sync     {"generation", "revision", "retry", "edits": [{"student", "problem", "field",
 *                  "value", "was"}]}, in which all is optional. The answer is a `state` record, and
 *                  the `sheet` records that have changed since that revision. */
#pragma once

#include "http/server.h"

/* CONTEXT is a struct review. */
http_handler review_answer;
