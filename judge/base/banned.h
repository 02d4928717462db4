/* Functions that no source file may call. The Makefile includes this in each of them. */
#pragma once

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef sprintf
#undef vsprintf
#pragma GCC poison system popen strcpy strcat sprintf vsprintf strtok atoi atol atof setlocale
