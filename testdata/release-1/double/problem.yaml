problem_format_version: 2025-09
name: Double
uuid: 5a1f2c3e-0000-4000-8000-000000000000
type: scoring
limits: {time_limit: 10}
