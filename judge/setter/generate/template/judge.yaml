# `judge gen` makes each case: its input is what the generator prints, given these arguments, and
# its answer is what the reference prints for that input.
reference: submissions/accepted/reference.c
generator: generators/generate.c
cases:
  {{small}}/01-one: 1 1
  {{large}}/02-many: 100 2
