problem_format_version: 2025-09
type: scoring
name: Bridge Hand
uuid: 48494f76-32f1-4441-8952-2472ecfa27b9
source: A course assignment on arrays and sorting
keywords: [shuffling, sorting, randomness]
limits:
  time_limit: 1
  memory: 256
