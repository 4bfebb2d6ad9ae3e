"""What each response meets, and what each scheme's tags mean."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.talks import MEETS, PLAIN, acts
from trains.discourse import Act, Context, Kind, Seat
from trains.discourse.obligations import link, observe
from trains.research.analysis.overhearing import MOVES, Floor
from trains.research.analysis.tags import Tags


def links(said):
    return {each["number"]: each["meets"] for each in said if each["meets"]}


@pytest.mark.parametrize(
    ("script", "now", "paper"),
    [
        ("A qw, B b, B sd", {3: [1]}, {3: [1]}),
        ("A qw, B b, A sd, B sd", {}, {4: [1]}),
        ("A ad, B qw, A qy, B nn, A sd, B aa", {4: [3], 5: [2], 6: [1]}, {4: [3], 5: [2], 6: [1]}),
        ("A qw, A qy, B sd, B sd", {3: [2, 1]}, {3: [2], 4: [1]}),
        ("A qw, C sd, B sd", {2: [1]}, {2: [1]}),
        ("A qw, B qw, C sd, C sd", {3: [2], 4: [1]}, {3: [2], 4: [1]}),
        ("A qw, A sd", {}, {}),
        ("A sd, B br, A sd", {3: [2]}, {}),
        ("A qy, B br, A qy, B ny, B sd", {3: [2], 4: [3, 1]}, {4: [3], 5: [1]}),
        ("A qy, A qrr, B sd, B sd", {3: [1]}, {3: [2], 4: [1]}),
        ("A sd, A qrr, B sd", {3: [2]}, {3: [2]}),
        ("A qy;^g, B ny", {2: [1]}, {2: [1]}),
        ("A qw, B ^h, B sd", {2: [1]}, {3: [1]}),
        ("A ad, B bk", {2: [1]}, {}),
        ("A oo, B aa", {}, {}),
        ("A offer, B accept", {2: [1]}, {}),
        (
            "A request, A offer, A suggest, B acceptOffer, B declineRequest, B addressSuggest",
            {4: [2], 5: [1], 6: [3]},
            {5: [1]},
        ),
        (
            "A instruct, B acknowledge, A query-w, B explain, B reply_w, A align, B reply-y",
            {2: [1], 5: [3], 7: [6]},
            {5: [3], 7: [6]},
        ),
        ("A check, B clarify", {2: [1]}, {2: [1]}),
    ],
)
def test_links_with_the_lapse_and_without(objects, script, now, paper):
    assert links(objects(acts(script))) == now
    assert links(objects(acts(script), "--no-lapse")) == paper


@given(st.lists(st.tuples(st.sampled_from(Seat), st.lists(st.sampled_from(Kind), max_size=3)), max_size=40))
def test_without_the_lapse_the_stacks_are_the_cores(turns):
    context, floor = Context(), Floor(lapse=False)
    for number, (seat, kinds) in enumerate(turns, 1):
        floor.hear(number, seat, tuple(MOVES[kind] for kind in kinds))
        for kind in kinds:
            act = link(context, Act(kind, number, id=context.next_id), seat)
            context = observe(replace(context, next_id=act.id + 1, turn_began=act.id), act, seat)
        for holder in Seat:
            ours = [(owed.type, owed.source) for owed in floor.open if owed.asker != holder]
            assert sorted(ours) == sorted((owed.duty, owed.act.content) for owed in context.owed_by(holder))


def test_a_stack_is_bounded(objects):
    last = objects(acts(", ".join(["A qw"] * 41)))[-1]
    assert (last["drops"], len(last["obligations"]["(the hearer)"])) == ([1], 40)


def test_a_new_dialogue_starts_afresh(objects):
    said = objects("dialogue,speaker,text,act\n1,A,Why?,whq\n,B,Mm,ack\n2,C,Hi,none\n2,B,Because,inform\n")
    assert [(each["dialogue"], each["number"], each["meets"]) for each in said[1::2]] == [("1", 2, []), ("2", 2, [])]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("qy^d^t", "check"),
        ("qy^t^g", "check"),
        ("qy^t", "ynq"),
        ("^h^r", "hold"),
        ("sd(^q)^t", "inform"),
        ("sd,o@", "inform"),
        ('fo_o_fw_"_by_bc', ""),
        ("s^aa|qw^br^rt", "accept req-repair"),
        ("Task:Propositional Question", "ynq"),
        ("auto_positive; ACCEPT REQUEST", "ack accept-request"),
        ("Ta:answer (Fu:da7); AutoF:autoPositive (Fe: da5; da6)", "inform ack"),
        ("da4: confirm [uncertain] {cause:reason da3}", "inform"),
    ],
)
def test_tags(cell, names):
    assert Tags().read(cell) == (tuple(MOVES[name] for name in names.split()), [])


def test_an_unknown_tag_is_named_until_it_is_mapped(analyse, objects, tmp_path):
    text = PLAIN.replace("\tynq", "\tpolar")
    status, _, warning = analyse(text)
    assert (status, 'line 4: the tag "polar" is unknown' in warning) == (0, True)
    (tags := tmp_path / "mine.toml").write_text('ynq = ["Polar"]')
    assert [each["meets"] for each in objects(text, "--tags", str(tags))] == MEETS
