#include "language/disassembly.h"

#include "base/buffer.h"
#include "model/program.h"
#include "tests/harness.h"

static const struct {
    const char *symbol;
    const char *name;
} names[] = {
    {"qsort@GLIBC_2.2.5", "qsort"},
    {"__isoc99_scanf@plt", "scanf"},
    {"void std::sort<int*>(int*, int*)", "std.sort"},
    {"std::__cxx11::list<int, std::allocator<int> >::sort()", "std.list.sort"},
    {"(anonymous namespace)::Deck::size() const", "Deck.size"},
    {"operator new[](unsigned long)@plt", "new"},
    {"Card::operator<(Card const&) const", "Card.operator<"},
    {"Card::operator()(int)", "Card.operator()"},
    {"int* std::ranges::__sort_fn::operator()<int*>(int*) const", "std.sort.operator()"},
    {"name[abi:cxx11](int)", "name"},
};

START_TEST(takes_the_types_off_a_name)
{
    AUTO_FREE char *name = disassembly_plain_name(names[_i].symbol);
    ck_assert_str_eq(name, names[_i].name);
}

static const char listing[] =
    "0000000000000000       F *UND*\t0000000000000000  qsort@GLIBC_2.2.5\n"
    "0000000000000000       F *UND*\t0000000000000000  puts@GLIBC_2.2.5\n"
    "0000000000000000       F *UND*\t0000000000000000  free@GLIBC_2.2.5\n"
    "0000000000001139 <main>:\n"
    "/s/" SOURCE_FOLDER "/mine.c:4\n"
    "    1140:\tjmp    1150 <main+0x17>\n"
    "/s/" SOURCE_FOLDER "/mine.c:5 (discriminator 1)\n"
    "    1150:\tcall   1030 <qsort@plt>\n"
    "    1155:\tcall   1040 <memcpy@plt>\n"
    "0000000000001200 <helper>:\n"
    "/usr/include/library.h:9\n"
    "    1204:\tcall   1050 <free@plt>\n";

START_TEST(finds_what_the_own_code_defines_and_uses)
{
    static const char *const roles[] = {"defines", "uses", "implies"};
    AUTO(symbols) symbols = {0};
    disassembly_read(listing, &symbols);
    AUTO(buffer) found = {0};
    ARRAY_EACH (symbol, &symbols.all)
        buffer_printf(&found, "%d %s %s;", (int)symbol->line, roles[symbol->role], symbol->name);
    ck_assert_str_eq(found.data, "4 defines main;5 uses qsort;5 implies memcpy;0 implies puts;");
}

static const struct {
    const char *symbol;
    const char *written;
    enum symbol_role role;
    bool matches;
} matches[] = {
    {"std.sort", "::std::sort()", SYMBOL_USED, true},
    {"std.sort", "sort", SYMBOL_USED, true},
    {"qsort", "sort", SYMBOL_USED, false},
    {"java.util.TreeMap.put", "TreeMap", SYMBOL_USED, true},
    {"Deck.size", "size", SYMBOL_DEFINED, true},
    {"Deck.size", "Deck", SYMBOL_DEFINED, false},
    {"list.sort", "list", SYMBOL_ALIAS, false},
};

START_TEST(matches_a_name_as_a_teacher_writes_it)
{
    AUTO(symbols) symbols = {0};
    symbols_add(&symbols, matches[_i].role, matches[_i].symbol, NULL, 0);
    AUTO_FREE char *name = symbol_name_from(matches[_i].written);
    ck_assert_int_eq(symbol_is(symbols.all.items, name), matches[_i].matches);
}

SUITE("language/disassembly")
{
    ADD_TABLE_TEST(takes_the_types_off_a_name, names);
    ADD_TEST(finds_what_the_own_code_defines_and_uses);
    ADD_TABLE_TEST(matches_a_name_as_a_teacher_writes_it, matches);
}
