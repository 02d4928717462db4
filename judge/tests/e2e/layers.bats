# scripts/check-layers, which `make lint` relies on.

load helpers
load packages

@test "the layer check finds an include that points up or sideways, and a library in two folders" {
    put code/base/a.c '#include "base/b.h"'
    put code/engine/a.c '#include "base/b.h"' '#include <yaml.h>'
    "$ROOT/scripts/check-layers" code

    put code/base/up.c '#include "engine/a.h"'
    put code/report/sideways.c '#include "engine/a.h"' '#include <yaml.h>'
    OUT=$("$ROOT/scripts/check-layers" code) && fail 'it passed'
    contains "$OUT" 'base/up.c:1: base/ may not include engine/a.h'
    contains "$OUT" 'report/sideways.c:1: report/ may not include engine/a.h'
    contains "$OUT" 'yaml.h is already used in'
}
