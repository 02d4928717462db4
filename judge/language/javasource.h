/* What must be known of Java source code before it is compiled. */
#pragma once

/* The name of the first public type at the top level of TEXT, or null. The compiler demands that
 * the file is named after it. */
char *javasource_public_type(const char *text);
