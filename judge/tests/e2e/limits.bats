# docs/limits.md against the source, and input past its limits under a cap on memory and time.
# shellcheck disable=SC2016 # Markdown has backquotes

load helpers
load packages

# The constants that look like limits, and bound only a layout, a search or the judge's own files.
NO_LIMITS='^(setter/(generate/[a-z_]*template/|shrink/|stress/(probe|search|input_store|generator_calls.c LARGEST))'
NO_LIMITS+='|report/|compare/|diagnose/|source/|function/arguments|codec/notation.c|language/(runtime/|locate|jar)'
NO_LIMITS+='|model/args_template|base/(path|strlist)|sandbox/(init/|protocol)|cli/run/watch'
NO_LIMITS+='|repair/|engine/suggest/(switched_build|fix_search|confirm|sample)'
NO_LIMITS+='|model/override|http/loopback|codec/workbook|classroom/review/|classroom/marks/entry_log.c MOST_QUOTED'
NO_LIMITS+='|engine/build/build\.c|codec/(name_code_page|unpacker)|classroom/(import/filename|shard/merge'
NO_LIMITS+='|assemble/(choice|placed_files)|output/student_output|similarity/(alignment|neighbours)))'
NO_LIMITS+='|MOST_(NOTES|NAMED|SINGLE_SYNCS|SLIPS|LINE_BYTES|STORY_BYTES)$|LONGEST_CHARACTER'

# Prints "FILE CONSTANT NUMBER [UNIT]" for each row of the table.
stated_limits() {
    awk -F '|' '$6 ~ /`/ { gsub(/[`,]/, ""); print $6, $4 }' "$ROOT/docs/limits.md" | tr -s ' ' | cut -c 2-
}

@test "each limit in the manual is the one in the source" {
    # shellcheck disable=SC2034 # the expressions name them
    local KIB=1024 MIB=$((1 << 20)) KiB=1024 MiB=$((1 << 20)) GiB=$((1 << 30)) TiB=$((1 << 40))
    local file name number unit value count=0
    while read -r file name number unit; do
        value=$(sed -nE "s/^(#define $name|    $name =) ([^,/]*).*/\2/p" "$ROOT/judge/$file")
        [ -n "$value" ] || fail "$file has no $name"
        [[ $value != 1e* ]] || value="10**${value#1e}"
        [[ $name != *_[MG]IB ]] || value="($value) * ${name: -3:1}iB"
        ((value == number * ${unit:-1})) || fail "$file: $name is $value, not $number $unit"
        count=$((count + 1))
    done < <(stated_limits)
    ((count > 100))
}

@test "each limit in the source is in the manual" {
    local found missing
    found=$(cd "$ROOT/judge" && grep -roP --include='*.[ch]' --exclude-dir=tests \
        '^(#define |    (?=\w+ = ))\K(\w+_)?(MOST|LONGEST|LARGEST|UNPACK_QUOTA)(_\w+)?\b' | tr : ' ')
    contains "$found" 'codec/csv.h TABLE_MOST_CELLS'
    missing=$(grep -vE "$NO_LIMITS" <<<"$found" | grep -vxFf <(stated_limits | cut -d ' ' -f 1,2) || true)
    [ -z "$missing" ] || fail "not in docs/limits.md, nor in NO_LIMITS: $missing"
}

# past PART ARGUMENT...: expects a refusal with PART, from a judge that has $MEMORY_MIB of address
# space (or 128 MiB) and 10 s of CPU time, and may write no large file.
past() {
    (
        ulimit -v $((${MEMORY_MIB:-128} * 1024)) -t 10 -f $((64 * 1024))
        local binary=$JUDGE
        JUDGE=timeout refused "$1" 100 "$binary" "${@:2}"
    )
}

# repeated COUNT TEXT
repeated() {
    yes -- "$2" | head -n "$1" | tr -d '\n'
}

tiny_problem() {
    package
    add_case secret/1 1 1
    put a.py 'print(1)'
    put class/ann.py 'print(1)'
}

# tar_claiming FILE NAME BYTES: an archive that ends after the header of one file of that size.
tar_claiming() {
    python3 -c 'import sys, tarfile
entry = tarfile.TarInfo(sys.argv[1])
entry.size = int(sys.argv[2])
sys.stdout.buffer.write(entry.tobuf(tarfile.GNU_FORMAT) + bytes(1024))' "$2" "$3" | gzip >"$1"
}

@test "a file of a terabyte is refused wherever it is read whole" {
    tiny_problem
    truncate -s 1T huge
    past 'huge: larger than the limit of 64 MiB' grade p class -o out --roster huge
    past 'huge: larger than the limit of 64 MiB' grade p class -o out --gradebook huge
    past 'huge: larger than the limit of 64 MiB' grade p class -o out --overrides huge
    past 'huge: larger than the limit of 4 MiB' grade p class -o out --policy huge
    past 'huge:1: the file is larger than the limit of 16 GiB' diff huge huge
    repeated 3000 'x=1;' >long.py
    truncate -s 1T long.py
    past 'long.py: larger than the limit of 64 MiB' run p long.py
    past 'long.py: larger than the limit of 64 MiB' run p a.py --checker long.py
    mkdir p/output_validator
    ln long.py p/output_validator/
    past 'larger than the limit of 4096 MiB' run p a.py
    rm -r p/output_validator
    mkdir p/statement polygon
    ln huge p/statement/problem.en.md
    past 'problem.en.md: larger than the limit of 1 MiB' show p
    ln huge polygon/problem.xml
    past 'problem.xml: larger than the limit of 4 MiB' run polygon a.py
    ln huge p/judge.yaml
    past 'judge.yaml: larger than the limit of 4 MiB' run p a.py
}

@test "YAML and XML that are too deep, or that swell" {
    tiny_problem
    repeated 1000000 '[' >p/judge.yaml
    past 'judge.yaml:1: nested more than 64 deep' run p a.py
    echo 'a0: &a0 [x, x, x, x, x, x, x, x]' >p/judge.yaml
    for n in {1..20}; do
        echo "a$n: &a$n [$(repeated 8 "*a$((n - 1)),")]" >>p/judge.yaml
    done
    past 'expands to more than 32 MiB' run p a.py
    seq -f '%%TAG !%g! a' 200000 >p/judge.yaml
    past 'the %TAG lines hold more than 4096 bytes' run p a.py
    put polygon/problem.xml "$(repeated 100000 '<a>')"
    past 'problem.xml:1: nested more than 64 deep' run polygon a.py
}

@test "a small package that would swell in memory" {
    tiny_problem
    touch p/data/secret/{2..300}.{in,ans}
    echo "args: $(repeated 100000 0123456789)" >p/data/secret/test_group.yaml
    MEMORY_MIB=512 past 'its cases and examples come to more than 256 MiB' run p a.py
    rm p/data/secret/test_group.yaml
    package 'constants:' "$(seq -f '  c%g: 1' 1001)"
    past 'the constants have more than 2000 names' run p a.py
    package "constants: {c: $(repeated 10000 0123456789)}"
    repeated 100000 '{{c}}' >p/data/secret/test_group.yaml
    past 'with its constants replaced' run p a.py
}

@test "the counts and depths of a problem" {
    tiny_problem
    local rule message
    while IFS='|' read -r rule message; do
        put p/judge.yaml "$rule"
        past "$message" run p a.py
    done <<END
repeat: {runs: 100001}|from 1 to 100000
repeat: {runs: 2, cases: ["$(repeated 100 '{a,b}')"]}|more than 4096 names
repeat: {runs: 2, cases: [$(repeated 1025 a)]}|longer than 1024 bytes
processes: 1025|from 1 to 1024
function: {name: f, returns: int, parameters: {$(seq -f 'a%g: int,' -s ' ' 33)}}|32
function: {name: f, returns: int, parameters: {a: "int[][][]"}}|at most 2 levels
function: {name: f, returns: int, parameters: {a: "int[100000001]"}}|100000000
END
    rm p/judge.yaml
    ln -s . p/data/secret/loop
    past 'nested more than 16 deep' run p a.py
    package 'type: multi-pass' 'limits: {time_limit: 1, validation_passes: 1001}'
    past 'from 2 to 1000' run p a.py
    put polygon/problem.xml '<problem><judging><testset name="tests"><time-limit>1000</time-limit>' \
        '<memory-limit>67108864</memory-limit><test-count>200001</test-count></testset></judging>' \
        '</problem>'
    judge 1 verify polygon
    contains "$OUT" 'from 0 to 200000'
}

@test "arguments that are too long to pass on are the problem's fault" {
    tiny_problem
    put p/data/secret/1.yaml "args: $(seq -s ' ' 40000)"
    judge 3 run p a.py
    contains "$OUT" 'longer than 128 KiB'
}

@test "a submission with too many files, or too deep" {
    tiny_problem
    mkdir -p many "deep$(repeated 17 /a)"
    touch many/{1..1001}.py
    past 'many: more than 1000 files' run p many
    past 'deep: folders are nested more than 16 deep' run p deep
}

@test "archives that would unpack to too much" {
    tiny_problem
    tar_claiming bomb.tar.gz problem.yaml $((5 << 30))
    past 'bomb.tar.gz: unpacks to more than 4096 MiB' run bomb.tar.gz a.py
    tar_claiming bomb.tar.gz "$(repeated 1025 a)" 0
    past 'longer than 1024 bytes' run bomb.tar.gz a.py
    tar_claiming bomb.tar.gz "$(repeated 65 a/)b" 0
    past 'nested more than 64 deep' run bomb.tar.gz a.py
    tar_claiming bomb.tar.gz ann/report.pdf $((1 << 40))
    past 'bomb.tar.gz: unpacks to more than 262144 MiB' grade p bomb.tar.gz -o out
    past '10000 files or 256 MiB in archives' similar class --base bomb.tar.gz
    python3 -c 'import zipfile
with zipfile.ZipFile("bomb.zip", "w") as archive:
    for student in range(4097):
        archive.writestr(f"s{student}.py", "")
        archive.filelist[-1].file_size = 64 << 20'
    past 'bomb.zip: unpacks to more than 262144 MiB' grade p bomb.zip -o out
}

@test "a group that is too large, and tables and records with too much in them" {
    tiny_problem
    put gradescope/submission_1/a.py 'print(1)'
    put gradescope/submission_metadata.yml 'submission_1:' '  :submitters:' "$(seq -f '  - :name: s%g' 20000)"
    past 'submission_metadata.yml:2: more than 200 submitters' grade p gradescope -o out
    { echo name,id && repeated 50001 "$(repeated 100 ,)"; } >roster.csv
    MEMORY_MIB=1024 past 'roster.csv:2: more than 5000000 cells' grade p class -o out --roster roster.csv
    { seq -f 'title %g' 21 && echo name,id; } >roster.csv
    past 'in its first 21 rows' grade p class -o out --roster roster.csv
    { echo -n '[' && repeated 30000 "$(repeated 100 '{},')"; } >records
    past 'more than 5000000 values' diff records records
    MEMORY_MIB=256 past 'the line is longer than the limit of 64 MiB' diff /dev/zero records
}

@test "options past their limits" {
    tiny_problem
    past 'to 86400' run p a.py -t 86401
    past 'to 1048576' run p a.py -m 1048577
    past 'to 1024' run p a.py -j 1025
    past 'to 1024' run p a.py --processes 1025
    past 'to 1000000' run p a.py --tolerance 1000001
    past 'to 100000' mutate p --mutants 100001
    past 'to 1000000000' mutate p --count 1000000001
    past '100000' grade p class -o out --shard 1/100001
    past 'to 10000000' similar class --top 10000001
}
