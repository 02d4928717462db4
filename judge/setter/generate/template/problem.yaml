problem_format_version: 2025-09
type: pass-fail
name: "{{name}}"
uuid: "{{uuid}}"
limits:
  time_limit: 1
  memory: 256
