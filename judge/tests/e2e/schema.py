"""Checks records against the JSON Schema, prints each fault, and exits with 1 if there is one.

Usage: schema.py SCHEMA published|closed <RECORDS

`closed` also refuses the types and the fields that the schema does not list.
"""
import json
import sys

from jsonschema import Draft202012Validator


def close(schema):
    types = [rule["if"]["properties"]["type"]["const"] for rule in schema["allOf"]]
    for name, definition in schema["$defs"].items():
        if name in types:
            definition["properties"].update(schema["properties"])
        if definition.get("type") == "object":
            definition["additionalProperties"] = False
    schema["properties"]["type"] = {"enum": types}


with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
Draft202012Validator.check_schema(schema)
if sys.argv[2] == "closed":
    close(schema)

validator = Draft202012Validator(schema)
faults = [
    f"line {number}: {fault.json_path}: {fault.message[:200]}"
    for number, line in enumerate(sys.stdin, 1)
    for fault in validator.iter_errors(json.loads(line))
]
print("\n".join(faults))
sys.exit(1 if faults else 0)
