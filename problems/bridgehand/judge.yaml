reference: submissions/accepted/reference.c
generator: generators/generate.c
answers: empty
cases:
  secret/1-valid/01-hands: random 0 1
  secret/2-varied/01-hands: random 0 1
  secret/3-even/01-hands: random 0 1
repeat:
  runs: 1000
  cases: [secret]
  languages: {python3: 400, pypy3: 100, java: 100, kotlin: 100, javascript: 100, csharp: 100}
