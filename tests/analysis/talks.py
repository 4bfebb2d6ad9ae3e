"""Transcripts of our own, in each format."""

ROWS = [
    ("speaker", "text", "act"),
    ("Guest", "Bring me the menu, please.", "request"),
    ("Waiter", "Lunch, or dinner?", "whq"),
    ("Guest", "Is it past three?", "ynq"),
    ("Waiter", "Mm.", "ack"),
    ("Waiter", "Just.", "inform"),
    ("Guest", "Dinner.", "inform"),
    ("Waiter", "At once. Some water?", "accept; ynq"),
]
MEETS = [[], [], [], [], [3], [2], [1]]
PLAIN = "".join("\t".join(row) + "\n" for row in ROWS)

SAID = [("Ida", "Who fed the hens & ducks ?"), ("Max", "I did ."), ("Una", "Rule one: shut the gate .")]
TEAMS = """WEBVTT

NOTE made up

a1/7-0
0:0:1.5 --> 0:0:2.5
<v Ida>Who fed the
hens &amp; ducks ?</v>

00:00:03.000 --> 00:00:04.000
<v Max>I <i>did</i> .</v>
<v Una>Rule one: shut the gate .</v>
"""
ZOOM = "WEBVTT\r\n" + "".join(
    f"\r\n{n}\r\n00:00:0{n}.000 --> 00:00:0{n}.900\r\n{who}: {text}\r\n" for n, (who, text) in enumerate(SAID, 1)
)
CHAT = """@UTF8
@Begin
@Participants:\tIda Mother, Max Child, Una Child
*Ida:\tWho fed the hens
\t& ducks ? \x150_900\x15
%mor:\tpro|who
*Max:\tI did . [+ RES]
@Comment:\ta door bangs
*Una:\tshut the gate .
@End
"""


def acts(script):
    """A table from "A qy, B ny"."""
    turns = (turn.split(" ", 1) for turn in script.split(", "))
    return "speaker,text,act\n" + "".join(f'{who},words,"{tags}"\n' for who, tags in turns)


def elan(*tiers):
    """Each tier is its attributes and its annotations, which are a second and a text."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" TIME_VALUE="{n}000"/>' for n in range(1, 10))
    note = (
        '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{0}{1}" TIME_SLOT_REF1="ts{1}" TIME_SLOT_REF2="ts9">'
        "<ANNOTATION_VALUE>{2}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    )
    body = "".join(
        f"<TIER {attributes}>{''.join(note.format(n, at, text.replace('&', '&amp;')) for at, text in notes)}</TIER>"
        for n, (attributes, notes) in enumerate(tiers, 1)
    )
    schema = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="EAFv3.0.xsd"'
    return f'<ANNOTATION_DOCUMENT VERSION="3.0" {schema}><TIME_ORDER>{slots}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>'


TIERS = [(f'TIER_ID="{who} says" PARTICIPANT="{who}"', [(n, text)]) for n, (who, text) in enumerate(SAID, 1)][::-1]
ELAN = elan(*TIERS, ('TIER_ID="gloss" PARENT_REF="Ida says" PARTICIPANT="Ida"', [(1, "a gloss")]))
