/* The table of dialects. */
#include "source/dialect.h"

#include "base/memory.h"
#include "base/text.h"

#define COMMON_OPERATORS " << >> <= >= == != += -= *= /= %= &= |= ^= <<= >>= -> "
#define C_OPERATORS COMMON_OPERATORS "++ -- && || ... "
#define C_KEYWORDS                                                                              \
    " auto break case char const continue default do double else enum extern float for goto if" \
    " inline int long register return short signed sizeof static struct switch typedef union"   \
    " unsigned void volatile while "

static const struct dialect dialects[] = {
    {
        .language = "c",
        .syntax = SYNTAX_C,
        .keywords = C_KEYWORDS "restrict _Alignas _Alignof _Atomic _Bool _Complex _Generic "
                               "_Noreturn _Static_assert _Thread_local ",
        .operators = C_OPERATORS "## ",
        .string_prefixes = " L u U u8 ",
        .raw_prefixes = "",
        .line_comment = "//",
        .block_comments = true,
        .preprocessed = true,
    },
    {
        .language = "cpp",
        .also_compiles = "c",
        .syntax = SYNTAX_C,
        .keywords = C_KEYWORDS
        "alignas alignof and bool catch class concept const_cast consteval constexpr constinit "
        "co_await co_return co_yield decltype delete dynamic_cast explicit false friend mutable "
        "namespace new noexcept not nullptr operator or private protected public reinterpret_cast "
        "requires static_assert static_cast template this thread_local throw true try typeid "
        "typename using virtual wchar_t xor ",
        .operators = C_OPERATORS "## :: .* ->* <=> ",
        .string_prefixes = " L u U u8 ",
        .raw_prefixes = " R LR uR UR u8R ",
        .line_comment = "//",
        .block_comments = true,
        .preprocessed = true,
        .templates = true,
        .quotes_in_numbers = true,
    },
    {
        .language = "java",
        .syntax = SYNTAX_JAVA,
        .keywords = " abstract assert boolean break byte case catch char class const continue "
                    "default do double else enum extends false final finally float for goto if "
                    "implements import instanceof int interface long native new null package "
                    "private protected public return short static strictfp super switch "
                    "synchronized this throw throws transient true try void volatile while ",
        .operators = C_OPERATORS ":: >>> >>>= ",
        .string_prefixes = "",
        .raw_prefixes = "",
        .line_comment = "//",
        .block_comments = true,
        .triple_quotes = true,
    },
    {
        .language = "python3",
        .syntax = SYNTAX_PYTHON,
        .keywords = " False None True and as assert async await break class continue def del elif "
                    "else except finally for from global if import in is lambda nonlocal not or "
                    "pass raise return try while with yield ",
        .operators = COMMON_OPERATORS "** // **= //= @= := ... ",
        .string_prefixes = " r R b B f F u U rb rB Rb RB br bR Br BR rf rF Rf RF fr fR Fr FR ",
        .raw_prefixes = "",
        .line_comment = "#",
        .triple_quotes = true,
    },
};

const struct dialect *dialect_find(const char *language)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        if (text_equal(dialects[i].language, language))
            return &dialects[i];
    }
    return NULL;
}
