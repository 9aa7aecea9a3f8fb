import json
from collections import Counter
from itertools import product
from random import Random

import pytest

from navigator.cli import main
from navigator.errors import NavigatorError
from navigator.rulesets.ffg.calculator import JumpFlags
from navigator.rulesets.ffg.dice import Pool
from navigator.rulesets.ffg.spending import FlightSpend, PlotSpend
from navigator.travel.passage import Decision
from navigator.travel.stages.run import Run


def jump(route="minor", squares=3, class_=2, astrogation="3/2", **flags):
    return JumpFlags(route=route, squares=squares, class_=class_, astrogation=astrogation, **flags).passage()


def answered(passage, *answers):
    """Text is a throw; anything else fills in the decision that follows it."""
    run = Run(passage, Random(0))
    for answer in answers:
        if isinstance(answer, str):
            if isinstance(run.ask, Decision):
                run.roll()
            run.type(answer)
        else:
            run.decide(answer)
    return run


def flown(passage, *answers):
    return answered(passage, *answers).finish()


@pytest.mark.parametrize(
    ("flags", "planned", "chance", "result"),
    [
        ("major --squares 1 --class 1 --astrogation 2/0", 12, 5 / 6, None),
        (
            "minor --squares 3 --class 2 --astrogation 3/2 --piloting 3/1 --roll saat --roll sssh",
            *(108, 0.7004123264, ("success", 39, 63.2)),
        ),
        (
            "unmapped --squares 2 --class .5 --astrogation 4/1 --piloting 2/2 --damaged-parts 2 --roll sfhh --roll ffa",
            *(24, 0.5440139771, ("failure", 50, 28.8)),
        ),
        (
            "major --squares 1 --class 1 --astrogation 5/5 --damaged-parts 1 --roll ttttaa",
            12,
            47 / 48,
            ("success", 1, 1),
        ),
    ],
)
def test_calc(capsys, flags, planned, chance, result):
    assert main(["calc", "ffg", "--json", "--route", *flags.split()]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["plan"]["hours"], answer["odds"]["success"]) == pytest.approx((planned, chance))
    assert result is None or tuple(answer["result"][key] for key in ("outcome", "base_hours", "hours")) == result


@pytest.mark.parametrize("ranks", ["3", "3/x", "0/0", "11/1", "-1/2"])
def test_bad_ranks_name_their_flag(ranks):
    with pytest.raises(NavigatorError, match="--piloting"):
        jump(piloting=ranks)


@pytest.mark.parametrize(
    ("flags", "astrogation", "piloting"),
    [
        ({"route": "major", "squares": 1}, Pool(2, 1, boost=1), Pool(1, 2)),
        ({"route": "unmapped", "squares": 9}, Pool(2, 1, difficulty=3), Pool(1, 2, difficulty=2, setback=1)),
        ({"squares": 3, "each_square": True}, Pool(2, 1, difficulty=3), Pool(1, 2, difficulty=1, setback=1)),
        ({"squares": 9, "each_square": True}, Pool(2, 1, difficulty=5), Pool(1, 2, difficulty=1, setback=1)),
        ({"damaged_parts": 2, "boost": 2, "setback": 1}, Pool(2, 1, 2, 2, 0, 1), Pool(1, 2, 0, 1, 1, 1)),
    ],
)
def test_the_two_pools(flags, astrogation, piloting):
    plot = jump(piloting="3/1", **flags).plot
    assert (plot.astrogation, plot.piloting) == (astrogation, piloting)


def test_a_square_never_takes_less_than_an_hour():
    assert jump(class_=0.01).plan().hours == 3
    # 12 h less 20 advantages is held at 1 h, and only then do two failures add their 20%.
    assert flown(jump("major", 1, 1, piloting="3/1"), "s", "ff" + "a" * 20).hours == 1.2


def test_the_autopilot_makes_no_check_but_keeps_astrogations_time():
    run = answered(jump(), "shh")
    assert (run.finish().hours, len(run.throws)) == ((54 + 2) * 2, 1)


def test_a_symbol_spent_otherwise_saves_no_time():
    result = flown(jump(), "ssaaatt", PlotSpend(closer=1, stopovers=1, business=1, work=1))
    assert result.values["base_hours"] == (54 - 1) * 0.75
    assert (result.values["cost"], result.values["accuracy"]) == (150 * 0.4, 1)
    assert result.values["plotting_minutes"] == 10 / 4  # two of the three extra successes
    assert sum("Stopover" in event.text for event in result.events) == 1


def test_threats_can_cost_money_or_stops_instead_of_time():
    result = flown(jump(), "shhh", PlotSpend(denied=1, dearer=1))
    assert (result.values["base_hours"], result.values["cost"]) == (55, 165)
    assert any("denied" in event.text for event in result.events)


def test_a_better_route_is_quicker_and_easier_to_pilot():
    run = answered(jump("unmapped", piloting="3/1"), "t", PlotSpend(better=1))
    assert run.ask.dice.difficulty == 1
    assert run.finish(["s"]).hours == 3 * 18 * 2


@pytest.mark.parametrize(
    ("throw", "spend", "hours", "cost", "accuracy"),
    [
        ("sssaa", FlightSpend(closer=1, thrift=1), 107 * 0.9, 135, 1),
        ("fffh", FlightSpend(farther=2, dearer=1), 108 * 1.1, 165, -2),
        ("0", None, 108, 150, 0),
    ],
)
def test_piloting_spends(throw, spend, hours, cost, accuracy):
    result = flown(jump(piloting="3/1"), "s", throw, *[spend] * bool(spend))
    assert (result.hours, result.values["cost"], result.values["accuracy"]) == pytest.approx((hours, cost, accuracy))


def test_three_threats_overtax_a_part_and_five_drop_the_ship_out():
    spend = FlightSpend(overtaxed=1, drop_out=True, drop_at=25)
    result = flown(jump(piloting="3/1"), "s", "s" + "h" * 9, spend)
    assert (result.hours, result.status, result.pace[-1].share) == (109 / 4, "adrift", 0.25)
    assert [effect.to for event in result.events for effect in event.effects] == ["damaged", "destroyed"]


@pytest.mark.parametrize(
    ("throw", "spend"),
    [("saa", PlotSpend(stopovers=2, business=1)), ("sa", PlotSpend(closer=1)), ("t", PlotSpend(work=1, better=1))],
)
def test_each_symbol_is_spent_once(throw, spend):
    with pytest.raises(NavigatorError, match="spends"):
        answered(jump(), throw, spend)


@pytest.mark.parametrize(
    ("route", "throws", "shown"),
    [
        ("minor", ["ssa"], {"closer", "stopovers", "business"}),
        ("major", ["t"], {"work"}),
        ("minor", ["dh"], {"denied", "dearer", "incident", "despair"}),
        ("minor", ["s", "fhhh"], {"farther", "dearer", "overtaxed", "component"}),
    ],
)
def test_the_form_holds_only_what_can_be_spent(route, throws, shown):
    ask = answered(jump(route, piloting="3/1"), *throws).ask
    assert {field for field in ask.default.__struct_fields__ if ask.most.get(field, 1)} == shown


def test_the_preview_follows_the_choices():
    preview = answered(jump(), "ssaa").ask.preview
    assert preview(PlotSpend()).startswith("4 d 8 h · 150 cr\nArrives at the system's edge")
    assert preview(PlotSpend(business=2, closer=1)).startswith("4 d 12 h · 120 cr\nArrives 1/3 of the way in")


def test_failure_and_despair_prompt_the_gm_whose_words_stay_private():
    result = flown(jump(), "d", PlotSpend(incident="Pirates", despair="A tracker"))
    assert (result.outcome, result.hours) == ("failure", 108)
    assert [event.text for event in result.events] == ["Incident: Pirates", "Despair on Astrogation: A tracker"]
    assert not any(word in event.told for event in result.events for word in ("Pirates", "tracker"))


def test_the_option_of_no_jump_on_a_failure():
    result = flown(jump(failure_stops=True), "f")
    assert (result.hours, result.status, result.pace[-1].share) == (0, "stalled", 0)
    odds = jump(failure_stops=True).odds()
    assert sum(chance for _, chance in odds.arrivals) == pytest.approx(odds.success)


@pytest.mark.parametrize("outcome", ["success", "failure"])
def test_a_forced_outcome_leaves_nothing_to_spend(outcome):
    run = Run(jump(), Random(0))
    run.force(outcome)
    assert (run.finish().outcome, run.result.hours) == (outcome, 108)


def test_arrivals_are_what_every_throw_gives():
    passage = jump("major", 1, 1.5, "1/0", piloting="1/1")
    throws = [
        ["".join(faces) or "0" for faces in product(*(die.faces for die in pool.dice))]
        for pool in (passage.plot.astrogation, passage.plot.piloting)
    ]
    times = Counter(round(flown(passage, *pair).hours, 9) for pair in product(*throws))
    assert dict(passage.odds().arrivals) == pytest.approx({hours: n / times.total() for hours, n in times.items()})


def test_many_arrival_times_are_grouped_about_the_true_mean():
    odds = jump("unmapped", 7, astrogation="5/4", piloting="5/3").odds()
    assert len(odds.arrivals) <= 48
    assert sum(hours * chance for hours, chance in odds.arrivals) == pytest.approx(odds.values["mean_hours"])
