"""Finding the notes in a folder, and opening each as front matter and text."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from navigator.errors import NavigatorError
from navigator.files.importers.notices import Notice, Where
from navigator.files.importers.read.cells import tidied
from navigator.files.importers.sources import SUFFIXES, decoded
from navigator.files.limits import check_file_size
from navigator.files.saving import read
from navigator.progress import Progress, unwatched

MOST_NOTES = 50_000
_LARGEST_NOTE = 2_000_000  # bytes
_MOST_VALUES = 2000  # in one note's front matter, where YAML's aliases could repeat a list without end
_NOTE_SUFFIXES = (".md", ".markdown")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "credits", "contributing")
_FENCE = re.compile(r"\s*---[ \t]*\n")


@dataclass(frozen=True)
class Note:
    file: str  # Its path inside the folder, with forward slashes.
    front: dict[str, list[str]]  # Each key's values, as they were typed.
    body: str

    @property
    def stem(self) -> str:
        return self.file.rpartition("/")[2].rpartition(".")[0]

    @property
    def folders(self) -> list[str]:
        return self.file.split("/")[:-1]


@dataclass
class Folder:
    path: Path
    notes: list[Note] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def holds_notes(paths: Sequence[Path]) -> bool:
    """Whether this is one folder of notes or one note, and not map files with a README among them."""
    if len(paths) != 1:
        return False
    if not paths[0].is_dir():
        return paths[0].suffix.lower() in _NOTE_SUFFIXES and paths[0].is_file() and not _is_a_table(paths[0])
    files = list(_files(paths[0]))
    notes = sum(one.suffix.lower() in _NOTE_SUFFIXES and one.stem.lower() not in _ABOUT_THE_FOLDER for one in files)
    return notes > (0 if (paths[0] / ".obsidian").is_dir() else sum(one.suffix.lower() in SUFFIXES for one in files))


def open_folder(path: Path, encoding: str = "", progress: Progress = unwatched) -> Folder:
    """A note that cannot be read is passed over with a notice, so what it gave before stays as it is."""
    if not path.exists():
        raise NavigatorError(f"The folder of notes {path} is not there any more.")
    folder = Folder(path.resolve())
    files = [one for one in _files(path) if one.suffix.lower() in _NOTE_SUFFIXES] if path.is_dir() else [path]
    if not 0 < len(files) <= MOST_NOTES:
        raise NavigatorError(f"{path} holds {len(files):,} Markdown notes, and from 1 to {MOST_NOTES:,} can be read.")
    size = 0
    for done, file in enumerate(files):
        progress(done / len(files), f"Reading {file.name}")
        name = tidied(file.relative_to(path).as_posix() if path.is_dir() else file.name)
        try:
            if file.stat().st_size > _LARGEST_NOTE:
                raise NavigatorError(f"A note may be up to {_LARGEST_NOTE // 10**6} MB.")
            data = read(file)
            folder.notes.append(_note(name, decoded(data, name, encoding, folder.notices)))
            size += len(data)
        except (NavigatorError, OSError) as error:
            folder.notices.append(Notice(Where(name), "skipped", str(error)))
        check_file_size(size, "The folder of notes")
    return folder


def _files(folder: Path) -> Iterator[Path]:
    """Folders such as .obsidian and .trash hold no notes of the GM's."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (
            path for name in sorted(names) if not name.startswith(".") and (path := Path(parent, name)).is_file()
        )


def _is_a_table(path: Path) -> bool:
    lines = [line for line in decoded(read(path), path.name, "", []).splitlines() if line.strip()]
    return sum("|" in line and "[[" not in line for line in lines) * 2 > len(lines)


def _note(file: str, text: str) -> Note:
    import yaml  # type: ignore[import-untyped]
    from frontmatter.default_handlers import YAMLHandler

    text = "\n".join(tidied(text).replace("\r\n", "\n").split("\r"))
    if not _FENCE.match(text):
        return Note(file, {}, text)
    handler = YAMLHandler()
    try:
        head, body = handler.split(text.lstrip())
    except ValueError:
        raise NavigatorError("Its front matter opens with --- and is never closed.") from None
    try:
        # This loader leaves every value as text, so that hex 0101 is not read as an octal number.
        front = handler.load(head.expandtabs(2), Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {mark.line + 1}" if mark else ""
        raise NavigatorError(
            f"Its front matter is not valid YAML{where}: {getattr(error, 'problem', error)}."
        ) from None
    if front and not isinstance(front, dict):  # It only starts with a horizontal rule.
        return Note(file, {}, text)
    values: dict[str, list[str]] = {}
    for count, (key, value) in enumerate(_flattened("", front or {})):
        if count >= _MOST_VALUES:
            raise NavigatorError(f"Its front matter has more than {_MOST_VALUES:,} values.")
        values.setdefault(key, []).extend(filter(None, [value.strip()]))
    return Note(file, values, body)


def _flattened(key: str, value: Any, depth: int = 0) -> Iterator[tuple[str, str]]:
    if depth > 6 or not value:
        yield key, ""
    elif isinstance(value, dict):
        for inner, part in value.items():
            yield from _flattened(f"{key} {inner}".strip(), part, depth + 1)
    elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
        yield key, f"[[{value[0][0]}]]" if isinstance(value[0][0], str) else ""  # A link that was not put in quotes.
    elif isinstance(value, list):
        for part in value:
            yield from _flattened(key, part, depth + 1)
    else:
        yield key, str(value)
