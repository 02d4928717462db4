problem_format_version: 2025-09
type: scoring
name: Reveal Cards in Increasing Order
uuid: 971b2a57-791c-476d-8aef-d930aea47831
keywords: [sorting, queue, simulation]
limits:
  time_limit: 1
  memory: 256
