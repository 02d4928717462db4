#include "language/cross_reference.h"

#include "tests/harness.h"

#define OWN "/scratch/cc1.o\n"
#define OWN_TOO "/scratch/cc2.o\n"
#define LIBRARY "/lib/libc.a(some.o)\n"
#define START CROSS_REFERENCE_HEADING "\nSymbol  File\nmain  " OWN "  /lib/crt1.o\n"

static const struct {
    const char *table;
    bool allows_static;
} tables[] = {
    {START, true},
    {START "printf  " LIBRARY "  " OWN, true},
    {START "count  " OWN "  " OWN_TOO, true},
    {START "_Znwm  " OWN "  " LIBRARY, true},
    {START "dlopen  " LIBRARY "  " LIBRARY, true},
    {START "read  " OWN "  " LIBRARY, false},
    {START "read  " OWN_TOO "  " OWN "  " LIBRARY "write  " LIBRARY, false},
    {START "a_name_too_long_for_its_column\n  " OWN "  " LIBRARY, false},
    {START "read  " OWN "  /scratch/my cache/prelinked.o\n", false},
    {START "dlopen  " LIBRARY "  " OWN, false},
    {CROSS_REFERENCE_HEADING "\nSymbol  File\n", false},
    {"", false},
};

START_TEST(allows_a_static_link_only_where_it_cannot_be_seen)
{
    AUTO(strlist) dynamic_names = {0};
    strlist_add(&dynamic_names, "dl*");
    ck_assert(cross_reference_allows_static(tables[_i].table, &dynamic_names) ==
              tables[_i].allows_static);
}

SUITE("language/cross_reference")
{
    ADD_TABLE_TEST(allows_a_static_link_only_where_it_cannot_be_seen, tables);
}
