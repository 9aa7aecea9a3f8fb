"""Rule files, which are TOML, and the presets, which are such files."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from navigator.bundled import bundled
from navigator.campaign.fields import Field, fields_of, plain
from navigator.campaign.parts.own_rule import OwnField, Rule
from navigator.campaign.typed import reworded
from navigator.errors import NavigatorError
from navigator.homebrew import vocabulary
from navigator.homebrew.measures import with_typed_default
from navigator.homebrew.mistakes import checked, key_of
from navigator.homebrew.spelling import suggestion

LARGEST_FILE = 1_000_000  # bytes
PLAIN = "range"  # the preset that a campaign with no rule of its own plays by
_HEADING = "# A travel rule for Star-Map Navigator. Open it in the rule editor, or give it as --ruleset.\n\n"


@cache
def preset_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in bundled("resources", "presets").glob("*.toml")))


@cache
def preset(id: str) -> Rule:
    return load_rule(bundled("resources", "presets", f"{id}.toml"))


def rule_named(name: str) -> Rule | None:
    """A preset, or the rule in the file of that name. None if it is neither."""
    if (id := name.strip().lower()) in preset_ids():
        return preset(id)
    return load_rule(Path(name)) if re.search(r"[./\\]", name) else None


def load_rule(path: Path) -> Rule:
    try:
        return read_rule(read_toml(path))
    except NavigatorError as error:
        raise NavigatorError(f"{path.name}: {error}") from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise NavigatorError(f"It is larger than {LARGEST_FILE:,} bytes.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise NavigatorError(f"It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise NavigatorError("It is not UTF-8 text. Save it as that.") from error
    except RecursionError as error:
        raise NavigatorError("Its values are nested too deeply.") from error
    except ValueError as error:
        raise NavigatorError(f"It is not TOML: {error}.") from error


def read_rule(data: dict[str, Any]) -> Rule:
    """From a file's values. Raises `NavigatorError`, naming the field of the first mistake."""
    if "between" not in data and "inside" not in data:
        raise NavigatorError("It is not a travel rule: it has neither a [between] nor an [inside] part.")
    try:
        return checked(msgspec.convert(_tidied(data, Rule, ()), Rule))
    except msgspec.ValidationError as error:
        at = str(error).partition("`$.")[2].rstrip("`")
        key = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", at)
        raise NavigatorError(f"{key or 'The rule'} {reworded(error)}") from error


def rule_text(rule: Rule) -> str:
    import tomli_w

    return _HEADING + tomli_w.dumps({"between": {}} | plain(rule), multiline_strings=True)


def _tidied(data: Any, schema: type[msgspec.Struct], path: vocabulary.Path) -> Any:
    """With keys and choices in any case, and a bare number wherever text is expected."""
    if not isinstance(data, dict):
        return data
    fields = {field.name: field for field in fields_of(schema)}
    tidy = {}
    for key, value in data.items():
        if not (field := fields.get(re.sub(r"[\s-]+", "_", key.strip().lower()))):
            raise NavigatorError(f"{key_of((*path, key))} is not part of a rule. {suggestion(key, fields)}")
        tidy[field.name] = _tidied_value(value, field.type, field, (*path, field.name))
    return with_typed_default(tidy) if schema is OwnField else tidy


def _tidied_value(value: Any, kind: inspect.Type, field: Field, path: vocabulary.Path) -> Any:
    match kind, value:
        case inspect.StructType(), _:
            return _tidied(value, kind.cls, path)
        case inspect.VarTupleType(), list():
            return [_tidied_value(item, kind.item_type, field, (*path, at)) for at, item in enumerate(value)]
        case inspect.StrType(), int() | float():
            return str(value).lower()
        case inspect.LiteralType(), str():
            if (choice := re.sub(r"[\s_]+", "-", value.strip().lower())) not in field.choices:
                raise NavigatorError(f"{key_of(path)} cannot be “{value}”. {suggestion(value, field.choices)}")
            return choice
    return value
