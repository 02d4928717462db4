problem_format_version: 2025-09
type: pass-fail
name: Sort Cards
uuid: 5b8e99df-fe30-4907-8959-627876025e48
source: A programming competition
keywords: [sorting, parsing]
limits:
  time_limit: 1
  memory: 256
