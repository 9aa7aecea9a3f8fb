"""`navigator import` with a folder of Markdown notes."""

import argparse
from pathlib import Path

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import new_id
from navigator.cli.campaigns import check_out, summary
from navigator.cli.report import Report
from navigator.document.backups import write_over
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.importers.build.sharing import check_shared
from navigator.files.importers.choices import Choices
from navigator.files.importers.notes.folder import open_folder
from navigator.files.importers.notes.merging import Merged, Wishes, merge_notes
from navigator.files.importers.notices import grouped, in_one_line
from navigator.files.saving import load, proven
from navigator.players.mentions import clear_for_players, undecided
from navigator.rulesets import rulebook

_MOST_LISTED = 20


def import_notes(args: argparse.Namespace, encoding: str) -> Report:
    """Without `--out`, the campaign that they are read into is backed up and saved in its place."""
    [path] = args.files
    out: Path | None = args.out or args.into
    if not out:
        raise NavigatorError("Say which campaign the notes are for (--into CAMPAIGN), or name a new one (--out).")
    if args.out:
        check_out(args)
    if out.resolve().is_relative_to(path.resolve()) and not (args.into and out.resolve() == args.into.resolve()):
        raise NavigatorError(f"Nothing is written in the folder of notes. Put {out.name} somewhere else.")
    campaign = load(args.into) if args.into else _new_campaign(path, args.ruleset)
    if campaign.settings.audience != "gm":
        raise NavigatorError(f"{args.into} is a players' file. Read the notes into the GM's campaign.")
    wishes = Wishes(otherwise=args.keep, hidden=args.hidden, share=args.share or (), share_all=args.share == [])
    merged = merge_notes(campaign, open_folder(path, encoding), wishes)
    _check(merged, wishes)
    campaign.apply(merged.edit)
    if args.anyway:
        clear_for_players(campaign, anyway=True)
    write_over(out, proven(campaign))

    unmatched = [
        f"{file}: skipped, as nothing on the map has its name, and it has no position" for file in merged.unmatched
    ]
    waiting = [f"{one}. The players cannot read that until you allow it (--anyway)" for one in undecided(campaign)]
    lines = [*map(in_one_line, grouped(merged.notices)), *_first(unmatched, 3), *_first(waiting, _MOST_LISTED)]
    report = summary(campaign)
    read = f"{count(merged.matched + merged.added, 'note')} read, and {count(len(merged.changes), 'thing')} changed."
    data = {**report.data, "notes": merged.matched + merged.added, "changes": merged.changes}
    data["warnings"] = [*map(str, merged.notices), *unmatched, *waiting]
    return Report("\n".join([report.text, read, *_first(merged.changes, _MOST_LISTED)]), data, lines)


def _new_campaign(path: Path, ruleset: str | None) -> Campaign:
    return Campaign(
        replace(rulebook().settings_for(ruleset or Choices.ruleset, new_id()), name=path.resolve().stem[:500])
    )


def _check(merged: Merged, wishes: Wishes) -> None:
    if reason := merged.why_nothing():
        raise NavigatorError(reason)
    check_shared(list(wishes.share), list(merged.details))
    if merged.clashes and not wishes.otherwise:
        listed = "".join(f"\n  {line}" for line in _first(list(map(str, merged.clashes)), _MOST_LISTED))
        raise NavigatorError(
            f"The notes and the campaign disagree in {count(len(merged.clashes), 'place')}:{listed}\n"
            "Add --keep notes, --keep campaign or --keep both, or choose for each in the window."
        )


def _first(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"… and {len(lines) - most:,} more like it"]
