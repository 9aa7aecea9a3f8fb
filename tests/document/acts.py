"""What tests do to a document. Run as a program, it edits and saves a campaign until it is killed."""

import itertools
import sys

from msgspec.structs import replace

from navigator.document.document import Document


def set_clock(document, hours, merge=None):
    campaign = document.campaign
    document.apply(campaign.edit(f"Clock {hours}", [replace(campaign.settings, clock=float(hours))]), merge)


def crash(document):
    """Let go of the recovery files as a dying process does."""
    journal = document.journal
    journal.settled()
    journal._closed = True
    journal._edits.close()
    journal._lock.close()


if __name__ == "__main__":
    document = Document.open(sys.argv[1])
    for hours in itertools.count(1):
        set_clock(document, hours)
        print(hours, flush=True)
        if hours % int(sys.argv[2]) == 0:
            document.save()
