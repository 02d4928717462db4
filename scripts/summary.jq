#!/usr/bin/env -S jq -r -s -f
# Summarises the records of `judge verify --json` in Markdown, for a CI job to post.
#
# Usage: judge verify --json | scripts/summary.jq >>"$GITHUB_STEP_SUMMARY"

def most_listed: 50;
def longest_text: 200;

# Users' text goes in a code span, where Markdown, HTML, links and mentions mean nothing. What
# could end the span or a table's cell, or cannot be seen, is written as the judge escapes it.
def code:
    def hex: if . < 16 then "0123456789abcdef"[.:. + 1] else (. / 16 | floor | hex) + (. % 16 | hex) end;
    def escaped: if . < 16 then "\\x0\(hex)" elif . < 128 then "\\x\(hex)" else "\\u{\(hex)}" end;
    tostring
    | if length > longest_text then .[:longest_text] + "..." elif . == "" then " " else . end
    | [explode[] | . as $point | [.] | implode
       | if test("[`|\\p{C}\\p{Zl}\\p{Zp}]") then $point | escaped else . end]
    | "`\(add)`";

# Without an expectation, as from `judge run`, a submission is expected to be accepted.
def standing:
    if .verdict == null then "skipped"
    elif .verdict == "JE" or .as_expected == false then "unexpected"
    elif .as_expected == true or .verdict == "AC" then "expected"
    else "unexpected"
    end;

def those($wanted): map(select(standing == $wanted));

def plural: if . == 1 then "" else "s" end;

def headline($faults):
    (those("unexpected") | length) as $unexpected
    | (those("skipped") | length) as $skipped
    | (length - $skipped) as $judged
    | "\($judged) submission\($judged | plural)" as $submissions
    | (if $faults > 0 then "\($faults) fault\($faults | plural), " else "" end) as $faulty
    | if $judged == 0 and $faults == 0 then "## Nothing was judged"
      elif $unexpected > 0 then "## Failed: \($faulty)\($unexpected) of \($submissions) not as expected"
      elif $faults > 0 then "## Failed: \($faulty)\($submissions) as expected"
      else "## Passed: \($submissions) as expected"
      end
    + if $skipped > 0 then ", \($skipped) skipped" else "" end;

def milliseconds: if type == "number" then "\(. * 10 | round / 10) ms" else "-" end;

def problem_row:
    [(.[0].problem | code),
     (those("expected", "unexpected", "skipped") | length),
     ([.[] | select(.verdict == "AC") | .cases[]?.cpu_ms] | max | milliseconds),
     (map(.limits.cpu_ms) | max | milliseconds)]
    | "| \(map(tostring) | join(" | ")) |";

def problem_table:
    select(length > 0)
    | "",
      "| Problem | As expected | Not as expected | Skipped | Slowest accepted | Time limit |",
      "|---|--:|--:|--:|--:|--:|",
      (group_by(.problem)[] | problem_row);

def item:
    "- \(.submission // .topic | code) on \(.problem | code)"
    + if .verdict then ": got \(.verdict | code)" else "" end
    + if .verdict and .expected then ", expected \(.expected | code)" else "" end
    + if .message then ": \(.message | code)" else "" end;

def section($title):
    select(length > 0)
    | "", "### \($title)", "",
      (.[:most_listed][] | item),
      (select(length > most_listed) | "- and \(length - most_listed) more");

# This takes the records with or without --slurp.
[., inputs] | flatten | map(objects)
# Warnings are all that can have failed a run with --strict that has no faults.
| (if any(.level == "fault" or .level == "error") or all(.passed != false)
   then ["fault", "error"] else ["warning"] end) as $failing
| map(select(.type == "finding" and IN(.level; $failing[])
             or .type == "result" and $failing == ["warning"] and .level == "warning")) as $faults
| map(select(.type == "result"))
| headline($faults | length),
  problem_table,
  ($faults | section("Faults")),
  (those("unexpected") | section("Not as expected")),
  (those("skipped") | section("Skipped"))
