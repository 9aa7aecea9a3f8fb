"""The file format as a JSON Schema. `python -m navigator.files.schema` rewrites the one that ships."""

import msgspec

from navigator.bundled import bundled
from navigator.files.format import File
from navigator.files.migrations import VERSION

SCHEMA = bundled("resources", "starmap.schema.json")


def schema_text() -> bytes:
    """Rulesets' own fields are left open, so that adding a ruleset does not change it."""
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Star-Map Navigator campaign, format version {VERSION}",
        **msgspec.json.schema(File),
    }
    text = msgspec.json.encode(schema).replace(rb'\\Z"', b'$"')  # a schema's patterns are JavaScript's
    return msgspec.json.format(text, indent=1) + b"\n"


if __name__ == "__main__":
    SCHEMA.write_bytes(schema_text())
