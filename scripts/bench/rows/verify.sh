#!/bin/bash
# Verifying the problems when nothing has changed.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

verify_again() { "$judge" verify --json "$root/problems"; }
after_verify_again() { holds 'map(select(.type == "result")) | length > 0 and all(.as_expected)'; }
verify_first() { verify_again; }
after_verify_first() { after_verify_again; }

measure 1 verify_first
measure 5 verify_again
compare 'verify, nothing changed : its first run' verify_again verify_first 0.05
