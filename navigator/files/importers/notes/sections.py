"""Which of a note's text is the players'. It is the GM's unless the note plainly says otherwise."""

import re
from typing import NamedTuple

from navigator.campaign.naming.search_text import plain

# Whatever follows this line was made from the map by an export, and is not read back.
MADE_FROM_THE_MAP = "%% The rest is made from the map, and is not read back. %%"
_PLAYERS = "(the)?(players?|pcs|party|crew)"
_FOR_PLAYERS = re.compile(
    rf"(notes|info|description|text)?for{_PLAYERS}|(what)?{_PLAYERS}knows?|knownto{_PLAYERS}|readaloud"
    r"|players?(facing|handout|description|info|information|knowledge)|public(info|information|knowledge|description)"
)
_MAYBE_FOR_PLAYERS = re.compile(rf"{_PLAYERS}(notes)?|public|handout")
_FOR_THE_GM = re.compile(r"(?i)\b(gm|dm|referee|game ?master|secrets?|spoilers?|hidden|private)s?\b")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?")
_UNDERLINE = re.compile(r" {0,3}(=+|-{2,})\s*")
_CALLOUT = re.compile(r"((?:\s*>)+)\s*\[!([^\]]*)\][+-]?\s*(.*)")
_QUOTES = re.compile(r"(?:\s*>)*")
_FENCE = re.compile(r"(?:\s*>)*\s*(```|~~~)")
# A comment that is never closed runs to the end of the note, as it does in Obsidian.
_COMMENT = re.compile(r"(?s)%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)")
_EMBEDDED_FILE = re.compile(r"(?i)!\[\[[^\[\]|\n]*\.(png|jpe?g|gif|webp|svg|bmp|pdf|mp3|mp4|canvas)(\|[^\[\]\n]*)?\]\]")
_BLOCK_ID = re.compile(r"(?m) \^[\w-]+$")
_LIVE = re.compile(r"<(?=[A-Za-z/!?%])|!(?=\[)|`(?=``|\$?=)|~(?=~~)")
_HELD = "\x00"  # This stands in for a comment meanwhile. No note has one, as control characters were taken out.


class Sections(NamedTuple):
    players: str
    gm: str
    unclear: str  # A heading that may have been meant to mark the players' text.


def sections_of(body: str, names: set[str], *, public: bool) -> Sections:
    """`names` are the note's own, in plain spelling, which its title repeats. A `public` one starts as theirs."""
    body = body.partition(MADE_FROM_THE_MAP)[0]
    comments = iter(_COMMENT.findall(body))
    sorter = _Sorter(public)
    lines = _with_headings_marked(_COMMENT.sub(_HELD, body).strip("\n").split("\n"))
    title = _HEADING.fullmatch(lines[0])
    players, gm = [], []
    for at, line in enumerate(lines):
        held = [next(comments) for _ in range(line.count(_HELD))]
        is_title = at == 0 and title and plain(line.replace(_HELD, "")) in names
        theirs, kept = (False, None) if is_title else sorter.sort(line)
        if kept is not None and not theirs:
            pieces = kept.split(_HELD)
            gm.append("".join(piece + comment for piece, comment in zip(pieces, [*held, ""], strict=False)))
            continue
        gm += held
        players.append((kept or "").replace(_HELD, ""))
    told = _BLOCK_ID.sub("", _EMBEDDED_FILE.sub("", "\n".join(players)))
    return Sections(_trimmed(told), _trimmed("\n".join(gm)), sorter.unclear)


def harmless(text: str) -> str:
    """Prose for a note, in which HTML, pictures and a plug-in's code blocks are only text."""
    return _LIVE.sub(r"\\\g<0>", text)


def as_written(text: str) -> str:
    """This undoes `harmless`."""
    return re.sub(rf"\\(?={_LIVE.pattern})", "", text)


class _Sorter:
    """Goes through a note line by line. Inside the players' text, anything marked as the GM's is the GM's again."""

    def __init__(self, public: bool) -> None:
        self.unclear = ""
        self._public = public
        self._headings: list[tuple[int, bool]] = []  # The level of each open mark, and whether it is the players'.
        self._callouts: list[tuple[int, bool]] = []  # Likewise, by how deeply each is quoted.
        self._fence = ""

    def sort(self, line: str) -> tuple[bool, str | None]:
        """Whether the line is the players', and its text, or None if it is only a mark."""
        quotes = _QUOTES.match(line)
        depth = quotes[0].count(">") if quotes else 0
        # Markdown carries a quotation on over a line with no ">", so a secret ends only at an empty line.
        while self._callouts and self._callouts[-1][0] > depth and (self._callouts[-1][1] or not line.strip("> ")):
            self._callouts.pop()
        if fence := _FENCE.match(line):
            self._fence = "" if self._fence == fence[1] else self._fence or fence[1]
        elif not self._fence and self._is_players_mark(line, depth):
            return True, None
        marks = [theirs for _, theirs in (*self._headings, *self._callouts)]
        theirs = marks[-1] if marks else self._public
        if theirs and self._callouts:
            line = re.sub(rf"^(\s*>){{{self._callouts[-1][0]}}} ?", "", line)
        return theirs, line

    def _is_players_mark(self, line: str, depth: int) -> bool:
        if heading := _HEADING.fullmatch(line):
            level = len(heading[1])
            title = (heading[2] or "").replace(_HELD, "")
            self._headings = [one for one in self._headings if one[0] < level]
            self._callouts = []
            if _FOR_THE_GM.search(title):
                self._headings.append((level, False))
            elif _FOR_PLAYERS.fullmatch(plain(title)):
                self._headings.append((level, True))
                return True
            elif _MAYBE_FOR_PLAYERS.fullmatch(plain(title)) and not self._public:
                self.unclear = title
        elif callout := _CALLOUT.fullmatch(line):
            self._callouts = [one for one in self._callouts if one[0] < depth]
            kind, title = plain(callout[2]), plain(callout[3].replace(_HELD, ""))
            if _FOR_THE_GM.search(f"{callout[2]} {callout[3]}"):
                self._callouts.append((depth, False))
            elif _MAYBE_FOR_PLAYERS.fullmatch(kind) or _FOR_PLAYERS.fullmatch(kind) or _FOR_PLAYERS.fullmatch(title):
                self._callouts.append((depth, True))
                return True
        return False


def _with_headings_marked(lines: list[str]) -> list[str]:
    """An underlined heading is given its # signs, since it too ends the players' text."""
    marked: list[str] = []
    for line in lines:
        alone = marked and marked[-1][:1].isalnum() and (len(marked) < 2 or not marked[-2].strip())
        if alone and _UNDERLINE.fullmatch(line):
            marked[-1] = ("# " if "=" in line else "## ") + marked[-1]
        else:
            marked.append(line)
    return marked


def _trimmed(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip()
