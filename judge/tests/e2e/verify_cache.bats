#!/usr/bin/env bats
# judge verify: only what changed runs again, and nothing that changed is answered from the cache.
# Each test fills the cache, makes one change that timestamps do not show, and expects the failure.

load helpers
load packages

warm() {
    judge 0 verify sum
    judge 0 verify --json sum
    record '.runs > 10 and .cached_runs == .runs'
}

@test "a changed input runs again, and the others do not" {
    modern sum
    warm
    edit sum/data/sample/01.in 's/^2$/x/'
    judge 1 verify --json sum
    finding fault 'sample/01.in: rejected'
    submission accepted/reference.c '.verdict == "WA"'
    submission wrong_answer/overflows.c '.cases | map(.cached) | .[1:] == [true, true]'
}

@test "a changed answer" {
    modern sum
    warm
    edit sum/data/secret/01-one.ans 's/^./0/'
    judge 1 verify --json sum
    submission accepted/reference.c '.verdict == "WA"'
    finding fault '01-one.ans: stale'
}

@test "a changed input validator, generator and reference" {
    modern sum
    warm
    edit sum/input_validators/validate.c 's/= 100,/=  99,/'
    edit sum/generators/generate.c 's/>> 32/>> 33/'
    judge 1 verify --json sum
    finding fault '02-many.in: rejected'
    finding fault '01-one.in: stale'
    edit sum/generators/generate.c 's/>> 33/>> 32/'
    edit sum/submissions/accepted/reference.c 's/sum = 0/sum = 1/'
    judge 1 verify --json sum
    finding fault '01-one.ans: stale'
}

@test "a changed output validator" {
    modern sum
    rm -r sum/submissions/wrong_answer
    put sum/output_validator/check.c 'int main(void) { return 42; }'
    put sum/data/invalid_input/02.in 0
    warm
    edit sum/output_validator/check.c 's/42/43/'
    judge 1 verify --json sum
    submission accepted/reference.c '.verdict == "WA"'
    finding fault 'sample/01.ans: the output validator rejects it'
}

@test "changed flags of either validator" {
    modern sum
    put sum/input_validators/flagged.c 'int main(int c, char **v) { return c > 1 && *v[1] == 110 ? 43 : 42; }'
    put sum/data/secret/test_group.yaml 'output_validator_args: [float_tolerance, "1e-9"]' \
        'input_validator_args: [y]'
    warm
    edit sum/data/secret/test_group.yaml 's/1e-9/1e+9/; s/\[y\]/[n]/'
    judge 1 verify --json sum
    submission wrong_answer/overflows.c '.verdict == "AC"'
    finding fault 'rejected by flagged.c'
}

@test "changed limits" {
    modern sum
    burner sum/submissions/accepted/slow.c 0 40
    put sum/submissions/accepted/heavy.c 'volatile char heap[8 << 20];' \
        '__attribute__((constructor)) void fill(void) { for (int i = 0; i < sizeof heap; i += 4096) heap[i] = 1; }'
    cat sum/submissions/accepted/reference.c >>sum/submissions/accepted/heavy.c
    warm
    judge 1 verify --json -t 0.02 sum
    submission accepted/slow.c '.verdict == "TLE"'
    edit sum/problem.yaml 's/memory: 256/memory:   4/'
    judge 1 verify --json sum
    submission accepted/heavy.c '.verdict == "MLE"'
}

@test "a changed included file" {
    modern sum
    put sum/include/c/start.h '#define START 0'
    edit sum/submissions/accepted/reference.c 's/sum = 0/sum = START/; 1i #include "start.h"'
    warm
    edit sum/include/c/start.h 's/0/1/'
    judge 1 verify --json sum
    submission accepted/reference.c '.verdict == "WA"'
    finding fault '01-one.ans: stale'
}

@test "a changed constant" {
    modern sum
    echo 'constants: {start: 0, most: 100}' >>sum/problem.yaml
    edit sum/submissions/accepted/reference.c 's/sum = 0/sum = {{start}}/'
    edit sum/input_validators/validate.c 's/= 100,/= {{most}},/'
    warm
    edit sum/problem.yaml 's/start: 0, most: 100/start: 1, most:  99/'
    judge 1 verify --json sum
    submission accepted/reference.c '.verdict == "WA"'
    finding fault '02-many.in: rejected'
}

@test "with a derived limit too, and not with --no-cache" {
    legacy sum
    judge 0 verify sum
    judge 0 verify --json sum
    record '.runs > 6 and .cached_runs == .runs'
    judge 0 verify --json --no-cache sum
    record '.runs > 6 and .cached_runs == 0'
}
