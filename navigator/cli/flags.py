"""Command-line flags from a ruleset's declared fields."""

import argparse
import re
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from navigator.campaign.fields import Field, fields_of
from navigator.campaign.typed import read_choice, read_number, reworded
from navigator.errors import NavigatorError
from navigator.figures import spaced

S = TypeVar("S", bound=Struct)


def add_flags(parser: argparse.ArgumentParser, schema: type[Struct]) -> None:
    for field in fields_of(schema):
        words = spaced(field.title + ".", field.help, "House rule." if field.house else "")
        options: dict[str, Any] = {"dest": field.name, "default": argparse.SUPPRESS}
        kind = field.type
        if isinstance(kind, inspect.BoolType):
            options["action"] = "store_false" if field.default is True else "store_true"
        else:
            if isinstance(kind, inspect.VarTupleType):
                options["action"], kind = "append", kind.item_type
            kind = kind.type if isinstance(kind, inspect.Metadata) else kind
            choices = "|".join(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else ""
            options["metavar"] = choices or ("TEXT" if isinstance(kind, inspect.StrType) else "N")
            options |= {"type": partial(_read, kind), "required": field.default is msgspec.NODEFAULT}
        parser.add_argument(_flag(field), help=words.replace("%", "%%"), **options)


def read_flags(args: argparse.Namespace, schema: type[S]) -> S:
    fields = {field.name: field for field in fields_of(schema)}
    try:
        return msgspec.convert({name: value for name, value in vars(args).items() if name in fields}, schema)
    except msgspec.ValidationError as error:
        at = re.search(r"`\$\.(\w+)", str(error))
        raise NavigatorError((f"{_flag(fields[at[1]])} " if at else "") + reworded(error)) from error


def _flag(field: Field) -> str:
    return ("--no-" if field.default is True else "--") + field.name.rstrip("_").replace("_", "-")


def _read(kind: inspect.Type, text: str) -> object:
    try:
        if isinstance(kind, inspect.LiteralType):
            return read_choice(text, kind.values)
        if isinstance(kind, inspect.IntType | inspect.FloatType):
            return read_number(text, whole=isinstance(kind, inspect.IntType))
    except NavigatorError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text
