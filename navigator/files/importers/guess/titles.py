"""What to call a campaign, going by the files that it came from."""

import re
from collections.abc import Sequence
from pathlib import Path

# Words that say what a file holds, or where it was kept, rather than whose galaxy it is.
_COMMON = re.compile(
    r"(?i)maps?|solar|stars?|systems?|planets?|worlds?|(hyper)?(lanes?|routes?)|jumps?|links?|edges|nodes|data|db"
    r"|(geo)?json|csv|tables?|export|sheet\d*|book\d*|downloads|desktop|documents|te?mp|and|-"
)


def title_for(paths: Sequence[Path]) -> str:
    """ "Thorn Reach" for Thorn_Reach_systems.csv, and for Thorn Reach/systems.csv."""
    paths = [path.resolve() for path in paths]
    folders = [path.parent.name for path in paths[:1] if path.parent != Path.home()]
    for name in [*(path.stem for path in paths), *folders]:
        words = re.sub(r"\((GM's copy|players)\)$", "", name).replace("_", " ").split()
        words = words[0].title().split("-") if len(words) == 1 and words[0].islower() else words
        while words and all(map(_COMMON.fullmatch, re.split(r"(?<=[a-z])(?=[A-Z])", words[-1]))):
            if words[-1].casefold() in ("star", "stars", "world", "worlds") and len(words) > 1:
                break  # as likely part of the name, as in Sword Worlds
            words.pop()
        if words:
            return " ".join(words)
    return "Imported map" if paths else "Pasted map"
