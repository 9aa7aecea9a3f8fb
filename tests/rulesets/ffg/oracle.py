"""The narrative dice again, written out for icepool from the printed faces."""

import icepool

FACES = {
    "boost": "- - s sa aa a",
    "setback": "- - f f h h",
    "ability": "- s s ss a a sa aa",
    "difficulty": "- f ff h h h hh fh",
    "proficiency": "- s s ss ss a sa sa sa aa aa T",
    "challenge": "- f f ff ff h h fh fh hh hh D",
}
# Net successes, net advantages, Triumphs and Despairs.
WORTH = {
    "-": (0, 0, 0, 0),
    "s": (1, 0, 0, 0),
    "f": (-1, 0, 0, 0),
    "a": (0, 1, 0, 0),
    "h": (0, -1, 0, 0),
    "T": (1, 0, 1, 0),
    "D": (-1, 0, 0, 1),
}


def icepool_joint(pool):
    """Fresh dice each time, since a die keeps the sums that it has worked out."""
    total = icepool.Die([icepool.Vector(WORTH["-"])])
    for name, faces in FACES.items():
        sums = [icepool.Vector(map(sum, zip(*map(WORTH.get, face), strict=True))) for face in faces.split()]
        if amount := getattr(pool, name):
            total += amount @ icepool.Die(sums)
    return total
