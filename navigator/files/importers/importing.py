"""An import from end to end: opened sources and the user's choices in, one edit out."""

import dataclasses
from collections.abc import Sequence

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import new_id
from navigator.collector import collector_paused
from navigator.errors import NavigatorError
from navigator.files.importers.assembling import assembled
from navigator.files.importers.build.draft import Draft
from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.decisions import Decision, decide
from navigator.files.importers.notices import Doubt, quoted
from navigator.files.importers.reading import part_of, read_games, read_tables
from navigator.files.importers.readings import Trials, signs_in, with_readings
from navigator.files.importers.result import Imported, Question, Refused
from navigator.files.importers.sources import Sources
from navigator.homebrew.files import PLAIN
from navigator.progress import Progress, unwatched
from navigator.travel.ruleset import Rulebook


@collector_paused()
def import_map(
    rulebook: Rulebook, sources: Sources, choices: Choices, into: Campaign | None = None, progress: Progress = unwatched
) -> Imported:
    """Raises `Question` where the GM has to choose between readings. `into` is left as it is."""

    def attempt(tried: Choices) -> Imported:
        return _attempt(rulebook, sources, tried, into, progress)

    try:
        imported = attempt(choices)
    except Refused as refusal:
        trials = Trials(attempt, choices, sources.tables, 0)
        for doubt in refusal.doubts:
            if readings := trials.readings(doubt):
                raise Question(with_readings(doubt.text, readings), refusal.decisions, doubt.text, readings) from None
        raise
    imported = _questioned(imported, Trials(attempt, choices, sources.tables, signs_in(imported.doubts)))
    if (doubts := imported.doubts) and doubts[0].grave and not choices.anyway:
        told = f"{doubts[0].text} This is probably a misreading. If it is not, say so (--anyway)."
        raise Refused(told, imported.decisions)
    return imported


def _questioned(imported: Imported, trials: Trials) -> Imported:
    """The result with advice that works beside its doubts, or the one reading of its questions that works."""
    for doubt in imported.doubts if trials.choices.ask else ():
        readings = trials.readings(doubt) if doubt.asks else []
        if len(readings) > 1 or (readings and not trials.left):  # One that was never tried may hold too.
            raise Question(with_readings(doubt.text, readings), imported.decisions, doubt.text, readings)
        if readings:
            [(mend, flags, imported)] = readings
            said = f"{doubt.text} Only one reading holds. {mend.title} ({flags})."
            imported = dataclasses.replace(imported, doubts=[Doubt(said), *imported.doubts])
            trials = trials.after(mend)
            break
    doubts = []
    for doubt in imported.doubts:
        advice = " or ".join(reading.flags for reading in trials.readings(doubt))
        # A question that no reading settles leaves nothing but a guess.
        grave = doubt.grave or (doubt.asks and trials.choices.ask)
        doubts.append(doubt._replace(text=f"{doubt.text[:-1]} ({advice})." if advice else doubt.text, grave=grave))
    return dataclasses.replace(imported, doubts=sorted(doubts, key=lambda doubt: not doubt.grave))


def _attempt(
    rulebook: Rulebook, sources: Sources, choices: Choices, into: Campaign | None, progress: Progress
) -> Imported:
    draft = Draft(into.copy() if into else Campaign(rulebook.settings_for(choices.ruleset, new_id())))
    draft.notices += sources.notices
    read_games(draft, sources, choices)
    decisions = decide(sources.tables, choices, draft.find if draft.stars or draft.into.systems else None)
    if choices.fit_rules and not into and (fitting := _fitting_rules(rulebook, sources, decisions)):
        choices = dataclasses.replace(choices, ruleset=fitting)
        draft.into.settings = rulebook.settings_for(fitting, new_id())
        draft.guess(f"The map is played by the rules {quoted(fitting)}, which suit its files (--ruleset).")
    try:
        read_tables(draft, sources, decisions, choices, part_of(progress, 0, 0.5))
        return assembled(rulebook, draft, sources, decisions, choices, bool(into), progress)
    except Refused:
        raise
    except NavigatorError as error:
        raise Refused(
            str(error), decisions, [doubt for one in decisions for doubt in one.doubts if doubt.asks]
        ) from None


def _fitting_rules(rulebook: Rulebook, sources: Sources, decisions: Sequence[Decision]) -> str:
    """The game's own rules for a game's files. A map with no lanes needs rules that can do without them."""
    read = [one for one in decisions if not one.skipped]
    if sources.ruleset in rulebook.names:  # A file may not name a rule file, which would be opened.
        return sources.ruleset
    if sources.swn:
        return "swn"
    if any(one.is_sector for one in read):
        return "cepheus"
    has_lanes = sources.xml["galaxy"] or any(one.kind == "lanes" or {"links", "leads"} & set(one.roles) for one in read)
    has_map = sum(len(one.table.rows) for one in read if one.kind == "systems") > 1
    return PLAIN if has_map and not has_lanes else ""


def stands_alone(sources: Sources) -> bool:
    """Whether the files are a map, rather than something to add to one."""
    if sources.swn or sources.xml["galaxy"]:
        return True
    return any(one.kind == "systems" and one.placed for one in decide(sources.tables, Choices(), None))
