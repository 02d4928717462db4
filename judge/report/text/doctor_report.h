/* A doctor's report of the host as text for a person. */
#pragma once

#include <stdio.h>

#include "model/doctor_report.h"
#include "report/text/terminal.h"

void doctor_report_write(FILE *stream, const struct doctor_report *report,
                         const struct terminal *terminal);
