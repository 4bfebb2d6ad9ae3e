"""Figure 3, line by line, and negotiation."""

import subprocess
import sys

from tests.discourse.errands import Talk
from trains.discourse import Act, Kind, Seat

ME, OTHER = Seat.ME, Seat.OTHER


def test_line_3_comes_before_speaking_and_needs_no_turn() -> None:
    assert Talk().say(Act(Kind.YNQ, "milk")).lines == [8, 3, 6, 13]
    assert Talk().say(trouble=("mumble",), keep=True).lines == [3, 6, 13]


def test_line_6_says_a_lone_acknowledgement_if_nothing_can_join_it() -> None:
    talk = Talk().say(Act(Kind.INFORM, "rain"))
    assert (talk.lines, talk.kinds) == ([8, 6, 13], [Kind.ACK])


def test_line_8_grounds_what_figure_4_shows_unacknowledged() -> None:
    talk = Talk().hear(Act(Kind.INFORM, "rain"), Act(Kind.SUGGEST, "milk"))
    context = talk.agent.context
    assert [act.kind for unit in context.ungrounded for act in unit.acts] == [Kind.INFORM, Kind.SUGGEST]
    assert (context.turn, context.my_obligations, context.intended, context.unaccepted) == (ME, (), (), ())
    assert talk.step().lines == [8]
    assert not talk.agent.context.ungrounded and len(talk.agent.context.unaccepted) == 1


def test_line_10_joins_its_verdict_to_the_acknowledgement() -> None:
    talk = Talk().say(Act(Kind.SUGGEST, "milk"), Act(Kind.SUGGEST, "gravel"))
    assert (talk.lines, talk.kinds) == ([8, 10, 6, 10, 6, 13], [Kind.ACK, Kind.ACCEPT, Kind.REJECT])
    assert talk.agent.task.agreed == {"milk"}


def test_line_12_leads_only_with_the_initiative() -> None:
    talk = Talk("tea")
    assert 12 not in talk.say(Act(Kind.INFORM, "rain")).lines
    assert (talk.say().lines, talk.kinds) == ([12, 6, 13], [Kind.SUGGEST])


def test_lines_15_and_13_take_a_free_turn_and_release_it() -> None:
    talk = Talk().run()
    assert (talk.lines, talk.agent.context.turn) == ([15, 13], OTHER)


def test_line_17_takes_the_turn_once_after_a_long_pause() -> None:
    talk = Talk().say(Act(Kind.YNQ, "milk"), keep=True)
    assert talk.lines == []
    assert talk.run(long_pause=True).lines == [17, 8, 3, 6, 13]


def test_a_question_waits_for_the_suggestion_before_it() -> None:
    assert Talk().say(Act(Kind.SUGGEST, "milk"), Act(Kind.YNQ, "milk")).said[-1].content == "yes"


def test_a_rejected_proposal_is_followed_by_another() -> None:
    talk = Talk("tea", "coffee").say().say(Act(Kind.REJECT))
    assert talk.said[-1].content == "coffee"
    assert talk.say(Act(Kind.ACCEPT)).agent.task.agreed == {"coffee"}
    assert not talk.agent.context.unaccepted and not talk.agent.context.goals


def test_a_request_for_a_verdict_ends_with_its_proposal() -> None:
    talk = Talk("tea", "coffee").say().say(Act(Kind.YNQ, "milk"))
    assert (talk.kinds[-1], talk.owed(OTHER)) == (Kind.REQUEST, ["address"])
    assert talk.say(Act(Kind.REJECT)).owed(OTHER) == []


def test_a_proposal_that_is_overtaken_is_retracted() -> None:
    talk = Talk("tea").say().say(Act(Kind.REQUEST, "tea"))
    assert not talk.agent.context.unaccepted and Kind.REQUEST not in talk.kinds


def test_the_core_loads_no_heavy_library_and_nothing_of_the_task() -> None:
    code = "import sys, trains.discourse; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "trains.discourse.actor" in loaded
    assert not {"spacy", "textual", "highspy", "nlu", "nlg", "trains.freight", "domain.world"} & set(loaded)
