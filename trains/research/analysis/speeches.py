"""Transcripts with no columns: WebVTT, ELAN, CHAT, and lines of "A: text". Each library is imported when needed."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from domain.world.errors import quoted, suggestion
from trains.research.analysis.columnar import FIX, HEADING_WITHIN
from trains.research.analysis.line import LONGEST_LINE, Line, TranscriptError, folded, lines_of

SPEECH = re.compile(r"(\s*)(?:[\[(]?\d+:[\d:.]+[\])]?\s+)?([^:|;\s][^:|;\t]{0,39}?)\s*:(?![\d/])(.*)")
ABOUT = re.compile(r"(?i)title|date|time|place|location|source|subject|topic|notes?|participants|present|transcript")


def read_plain(path: str) -> Iterator[Line]:
    """Titles may come first. A line that is indented, and not by a known speaker, carries on the speech above."""
    last, indent, known = None, 0, set[str]()
    for place, line in enumerate(lines_of(path), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        speech = SPEECH.match(line)
        if last and len(line) - len(line.lstrip()) > indent and not (speech and folded(speech[2]) in known):
            if len(last.text) >= LONGEST_LINE:
                raise TranscriptError(f"line {last.place}: this speech runs past {LONGEST_LINE:,} characters.")
            last = last._replace(text=f"{last.text} {line.strip()}".strip())
        elif speech and (last or not ABOUT.fullmatch(speech[2])):
            yield from [last] if last else ()
            last, indent = Line(place, speech[2], speech[3].strip()), len(speech[1])
            known.add(folded(last.speaker))
        elif last or place > HEADING_WITHIN:
            fix = f'Write "A: text", and indent a line that carries on. Or is this a table? {FIX}'
            raise TranscriptError(f"line {place} ({quoted(line.strip())}) has no speaker. {fix}")
    if last is None:
        raise TranscriptError(f'no utterance was found, as "A: text" or under a heading. {FIX}')
    yield last


def read_vtt(path: str) -> Iterator[Line]:
    """Teams names the speaker in a voice tag, and Zoom before a colon. A cue with neither is the last speaker's."""
    import webvtt

    text = "".join(lines_of(path)).lstrip()
    try:
        cues = webvtt.from_string(text).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise TranscriptError(f'this is not WebVTT, which has "WEBVTT" and then timed cues. {error}.') from None
    if len(cues) < text.count("-->"):  # the library passes over them in silence
        raise TranscriptError("a cue's times are damaged. Write them as 00:01:02.000 --> 00:01:03.500.")
    parts = [webvtt.Caption(text=part) for cue in cues for part in re.split(r"(?=<v[ .])", cue.raw_text)]
    voiced, speaker = any(part.voice for part in parts), None
    for place, part in enumerate(parts, 1):
        said = " ".join(html.unescape(part.text).split())
        named = None if voiced else re.fullmatch(r"([^:]{1,80}?) ?:(?: |$)(.*)", said)
        speaker = named[1] if named else html.unescape(part.voice or "").strip() or speaker
        yield from [Line(place, speaker or "(unnamed)", named[2] if named else said)] if said else ()
    if parts and not speaker:
        raise TranscriptError('no cue names its speaker, as "<v Ann>" or "Ann: " does.')


def read_elan(path: str, chosen: Sequence[str], warn: Callable[[str], None]) -> Iterator[Line]:
    """Unless tiers are `chosen`, the independent ones: those with a participant, if there are any."""
    from pympi import Eaf

    try:
        file = Eaf(path, suppress_version_warning=True)
        tiers = {name: file.get_parameters_for_tier(name) for name in file.get_tier_names()}
        top = [name for name, tier in tiers.items() if not tier.get("PARENT_REF") and file.tiers[name][0]]
        taken = chosen or [name for name in top if tiers[name].get("PARTICIPANT")] or top
        notes = {name: file.get_annotation_data_for_tier(name) for name in taken if name in tiers}
    except Exception as error:  # the library raises nothing narrower
        raise TranscriptError(f"this can't be read as ELAN's XML ({error}). Save it again from ELAN.") from None
    if absent := [name for name in taken if name not in tiers]:
        raise TranscriptError(f"there is no tier {quoted(absent[0])}. {suggestion(absent[0], tiers)}")
    speakers = {name: tiers[name].get("PARTICIPANT") or name for name in notes}
    if not chosen and (shared := [quoted(n) for n, who in speakers.items() if Counter(speakers.values())[who] > 1]):
        raise TranscriptError(f"the tiers {', '.join(shared)} share participants. Name those of speech with --tier.")
    for name in () if chosen else (name for name in top if name not in notes):
        warn(f"the tier {quoted(name)} has no participant, and is left out. --tier names the tiers to read.")
    said = [(start, speakers[name], text) for name, own in notes.items() for start, _, text, *_ in own if text.strip()]
    if untimed := [text for start, _, text in said if start is None]:
        raise TranscriptError(f"the annotation {quoted(untimed[0])} has no time, so its order is not known.")
    for place, (_, speaker, text) in enumerate(sorted(said, key=lambda each: each[0]), 1):
        yield Line(place, speaker, " ".join(text.split()))


def read_chat(path: str) -> Iterator[Line]:
    from pylangacq import CHAT

    text = "".join(lines_of(path))
    file = CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    said = [(each.participant, each.audible or "") for each in file.utterances() if each.participant]
    if len(said) != len(re.findall(r"(?m)^(?: *\*|[^@%\s])", text)):  # the library passes over them in silence
        raise TranscriptError('this is not CHAT, whose lines start with "@", "%", a tab, or as "*MOT:" and a tab.')
    return (Line(place, *each) for place, each in enumerate(said, 1))
