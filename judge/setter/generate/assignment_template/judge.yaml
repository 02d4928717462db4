# An assignment: a program that prints the sum of some numbers. Change all of it to suit yours.
# `man judge.yaml` lists the keys.

title: Sum of numbers
languages: [c]            # Leave this out to take every language.
flags: {c: -Wall -Wextra} # The compiler gets these flags, in place of the usual -O2 -Wall.
reference: solution.c     # It supplies each output that a test leaves out.
match: lines              # Or tokens, exact, contains, regex or numbers.

tests:
  - name: three numbers
    input: |
      3
      10 20 12
    output: |
      42

  - name: negative numbers
    input: "2\n-5 3\n"
    points: 2             # A test has 1 point unless you say otherwise.

  - name: no numbers
    input: "0\n"
    hidden: true          # A student sees only its name, its verdict and the hint.
    hint: What is the sum of nothing?

  - name: usage
    args: [--help]
    output: "[Uu]sage"
    match: regex
    exit_code: 1

  - name: the function    # This test calls a function, and does not run main.
    call: int numbers[] = {1, 2, 4}; sum(numbers, 3)
    returns: 7

checks:                   # A check has 0 points unless you say otherwise.
  - {name: has sum, defines: [sum], points: 2}
  - {name: no gets, forbids: [gets], required: true}  # Failing it costs all automatic points.
  - {name: memory, memory: clean, points: 2}
  - {name: warnings, warnings: none, points: 1}
  # - {name: units, unit_tests: test_sum.c, points: 10}
  # - {name: format, script: style.sh, points: 3}

# rubric:                 # You mark these by hand. Until then, a student has no grade.
#   style: 5
