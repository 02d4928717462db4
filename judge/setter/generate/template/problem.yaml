problem_format_version: 2025-09
type: {{type}}
name: "{{name}}"
uuid: "{{uuid}}"
limits:
  time_limit: 1
  memory: 256
