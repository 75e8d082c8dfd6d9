"""Writes the browser's types from the server's own. Run it after changing the protocol."""

import json
from pathlib import Path
from typing import Any, get_args

from engine.events import Event
from tables.protocol.schema import websocket_schema

TARGET = Path(__file__).parent.parent / "frontend" / "types" / "wire.d.ts"
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def typescript(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).removeprefix("#/$defs/")
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(typescript, choices))
    if schema["type"] == "array":
        return f"Array<{typescript(schema['items'])}>"
    if schema["type"] != "object":
        return SCALARS[schema["type"]]
    if "properties" not in schema:
        values = schema["additionalProperties"]
        return f"{{ [key: string]: {'unknown' if values is True else typescript(values)} }}"
    required = schema.get("required", [])
    fields = [
        f"    {name}{'' if name in required else '?'}: {typescript(field)};\n"
        for name, field in schema["properties"].items()
    ]
    return "{\n" + "".join(fields) + "  }"


def declarations() -> str:
    types = {name: typescript(schema) for name, schema in websocket_schema()["$defs"].items()}
    types["RoundEvent"] = " | ".join(kind.__name__ for kind in get_args(Event))
    body = "".join(f"  type {name} = {types[name]};\n" for name in sorted(types))
    return f"// Written by scripts/browser_types.py. Do not edit.\ndeclare namespace Wire {{\n{body}}}\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
