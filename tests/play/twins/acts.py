"""What a GM does in a random game. Each act chooses only among what the players know, so that twins act alike."""

from contextlib import suppress

from msgspec.structs import replace

from navigator.campaign.parts.dates import Closure
from navigator.campaign.records import Thing
from navigator.campaign.space.ephemeris import with_motion
from navigator.campaign.space.whereabouts import location_of
from navigator.errors import NavigatorError
from navigator.play import discoveries, fights, missions
from navigator.play.fight_control import FightControl
from navigator.play.fleet import Fleet
from navigator.players.handouts import record_handout
from navigator.rulesets import rulebook
from navigator.travel.fly import encounters
from navigator.travel.stages.upkeep import offered


def _pick(random, things):
    things = sorted(things, key=lambda one: one.id)
    return random.choice(things) if things else None


def _charted(table, kind):
    return [one for one in table.session.players().tables[kind].values() if one.known == "charted"]


def plot(table, random):
    end = _pick(random, _charted(table, random.choice(["systems", "places", "places"])))
    if end:
        table.plotter.aim(location_of(end))
        (table.on_air.offer_choices if random.random() < 0.4 else table.on_air.show_route)(True)


def compare(table, random):
    plot(table, random)
    table.plotter.compare(True)
    plot(table, random)
    table.on_air.offer_choices(True)


def leave_later(table, random):
    plot(table, random)
    table.plotter.leave_at(table.campaign.settings.clock + random.choice([2, 48]))


def move_the_planets(table, random):
    table.session.put("Move", with_motion(table.campaign.settings, not table.campaign.settings.planets_move))


def hand_out(table, random):
    table.session.record(record_handout(table.campaign))


def chase(table, random):
    if other := _pick(random, (one for one in _charted(table, "ships") if not one.crewed)):
        table.plotter.chase(table.campaign.ships[other.id])
        table.on_air.show_route(True)


def ask_for_dice(table, random):
    table.runner.set_play_out(random.random() < 0.5)
    table.runner.go("type", confirmed=True)


def roll(table, random):
    if not (table.runner.run or table.runner.can_go):
        plot(table, random)
    if not table.runner.run:
        table.runner.go(random.choice(["roll", "all"]), confirmed=True)
    while run := table.runner.run:
        run.roll()
        table.runner.answered()


def take_an_action(table, random):
    open_to = [way for way in offered(rulebook(), table.campaign, table.plotter.ship) if not way[1].unavailable]
    table.plotter.take_action(*random.choice(open_to))
    table.runner.go("roll", confirmed=True)


def advance(table, random):
    table.runner.advance(random.choice(["hour", "hour", "turn", "arrival"]))


def change_ship(table, random):
    table.session.activate(_pick(random, (one for one in _charted(table, "ships") if one.crewed)).id)


def let_each_roll(table, random):
    table.session.put("Each rolls", replace(table.ship, each_rolls=not table.ship.each_rolls))


def handle_the_fleet(table, random):
    if acts := list(Fleet(table.plotter).acts(table.ship)):
        acts[0].run()


def close_a_lane(table, random):
    lane = table.campaign.lanes["AD"]
    until = table.campaign.settings.clock + random.randint(1, 50)
    table.session.put("Close", replace(lane, closed=Closure(end=until, announced=random.random() < 0.5)))


def answer_cards(table, random):
    known = random.choice(["charted", "detected", None])
    for met in encounters.waiting(table.campaign)[:1]:
        if met.other:
            Fleet(table.plotter).answer(met, known)
        else:
            table.session.record(fights.opened(table.campaign, met))
            if fights.lookout(rulebook(), table.campaign, FightControl(table.runner).encounter):
                FightControl(table.runner).scan("00")
    if found := discoveries.on_offer(table.campaign, table.ship):
        ticked = [thing.id for thing, _ in found if thing.id != "secret"]
        table.session.apply(discoveries.answered(table.campaign, table.ship, ticked[:1], known))


def end_a_fight(table, random):
    control = FightControl(table.runner)
    if control.encounter:
        sheet = control.encounter.fight
        rows = (replace(row, damage=random.choice([0, 50, 900])) if row.ship != "secret" else row for row in sheet.rows)
        control.write(replace(sheet, rows=tuple(rows), hours=0.25, line="A sharp fight."))
        control.finish(fly_on=True)


def run_the_mission(table, random):
    mission = table.campaign.missions["job"]
    step = {"ready": missions.begun, "active": missions.finished}.get(mission.state)
    with suppress(NavigatorError):
        if step:
            table.session.record(step(table.campaign, mission, rulebook().schemas))
    table.on_air.show_card("job")


def show_a_card(table, random):
    table.on_air.show_card(_pick(random, (one for one in table.session.players() if isinstance(one, Thing))).id)


def undo(table, random):
    table.session.document.undo()


def save_and_reopen(table, random):
    table.reopen()
    table.on_air.black_out(False)


ACTS = [
    *[plot, roll, advance] * 3,
    *[ask_for_dice, answer_cards] * 2,
    *(compare, leave_later, move_the_planets, hand_out),
    *(chase, take_an_action, change_ship, let_each_roll, handle_the_fleet, close_a_lane),
    *(end_a_fight, end_a_fight, run_the_mission, show_a_card, undo, save_and_reopen),
]
