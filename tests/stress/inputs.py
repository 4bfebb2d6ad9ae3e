"""Seeded input of the kinds that nobody plans for: shuffled talk, and damaged files."""

import re
from importlib.resources import files
from pathlib import Path
from random import Random

from domain.world import World

ROOT = Path(__file__).parents[2]
WORLDS = ("trains93", "timberline", "provence")
ODD = (
    *("\x1b[2J", "\x00", "\x07", "\x9b", "\t", "\u202e", "\u2028", "\ud800", "\ufeff", "e\u0301\u0301", "ß", "İ", "🚂"),
    *("[/]", "[bold]", "{", "{0}", "{world.name}", "%s", "\\", "'; DROP TABLE turns; --", "=1+1", "<b>", "*", '"'),
    *("0", "-1", "999", "1000", "1e999", "nan", "inf", "²", "½", "٣", "9" * 50, "1.5", "25:61", "0:00", "1/0"),
    *(",", "...", "?", ".", "(", ")", "=", "[", "]", "#", ";"),
)
SENTENCES = """ship <n> <car>s of <cargo> to <city>|we need a <car> of <cargo> in <city> by <time>|make it <n>
send <engine> to <city>|send <engine> to <city> via <city> with <n> <car>s|pick up <n> <car>s|drop them at <city>
load the <cargo>|unload it|make the <cargo>|then go back|wait there until <time>|take them to <city>|fill them up
no, use <engine> instead|I mean <city>|undo|start over|cancel that|forget the <cargo>|make it <time>|don't use <engine>
avoid <city>|the track from <city> to <city> is closed until <time>|<engine> has broken down|use only <n> engines
where is <engine>?|how long from <city> to <city>?|when does it get there?|how many <car>s are at <city>?|why?
what if we use <engine>?|can we do it by <time>?|what's the plan?|is that the fastest?|what's left?|pardon?|help
plan it|plan it|you do the rest|what next?|yes|yes|okay|no|another way|go ahead|it is now <time>|<city>|<n>|<time>|
send <engine>...|to <city>,|get a <car> to <city>|the other one|<engine> is at <city>, right?|bring <engine> home"""
COMMANDS = """/do deliver cars=<n> <cargo> to=<city> by=<time>|/do deliver cars=<n> empty <car>s to=<city>|/do plan
/do go engine=<engine> to=<city>|/do pickup cars=<n> <car>s|/do load with=<cargo>|/do unload|/do drop|/do dispatch
/dont use engine=<engine> until=<time>|/tell out from=<city> start=<time> hours=2|/tell late engine=<engine> hours=1
/tell clock time=<time>|/do end to=home|/do limit cars=<n>|/fix deliver cars=<n>|/cancel any ref=order <n>|/say yes
/if tell out at=<city>|/when deliver cars=<cargo> least=yes|/why plan|/again to=<city>|/say adopt|/say undo|/say no"""
TEMPLATES = re.split(r"[|\n]", SENTENCES)
TYPED = re.split(r"[|\n]", COMMANDS)
SHEET = "Valley line;;\nFrom;To;Hours\nFarmington;Midway;2\nMidway;Port Ellen;1:15\nPort Ellen;Farmington;1,5\n"


def sentence(random: Random, world: World, templates: list[str] = TEMPLATES) -> str:
    choices = {
        "n": ("one", "two", "2", "3", "four"),
        "time": ("4 AM", "8 AM", "noon", "3:30 PM", "midnight", "9 AM tomorrow"),
        "car": world.car_kinds,
        "cargo": world.car_for,
        "city": world.city,
        "engine": world.homes,
    }
    return re.sub(r"<(\w+)>", lambda slot: random.choice(list(choices[slot[1]])), random.choice(templates))


def line(random: Random, world: World) -> str:
    """Half of the lines are left whole, so that there is a plan for the others to harm."""
    joint, templates = random.choice(((" and ", TEMPLATES), (" | ", TYPED)))
    words = joint.join(sentence(random, world, templates) for _ in range(random.choice((1, 1, 1, 2, 3)))).split()
    for _ in range(random.choice((0, 0, 0, 1, 2, 5))):
        start, other = random.randint(0, len(words)), sentence(random, world, templates).split()
        new = random.choice(([], [random.choice(ODD)], other[random.randint(0, len(other)) :], words[start:] * 2))
        words[start : start + random.randint(0, 2)] = new
    return " ".join(words)


def damaged(random: Random, text: str) -> str:
    """A few tokens or lines dropped, repeated, or swapped for others."""
    for _ in range(random.choice((1, 1, 2, 4))):
        if not text.strip():
            break
        parts = text.splitlines(keepends=True) if random.random() < 0.3 else re.findall(r'"[^"\n]*"|\w+|\W', text)
        place, odd = random.choice([n for n, part in enumerate(parts) if part.strip()]), random.choice(ODD)
        parts[place] = random.choice(("", parts[place] * 2, random.choice(parts), odd, f'"{odd}"', "[]", "{}", "true"))
        text = "".join(parts)
    return text


def world_files() -> list[str]:
    return [(files("trains_data") / "worlds" / f"{name}.toml").read_text(encoding="utf-8") for name in WORLDS]


def scripts() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("tests/dialogues/*.dialogue"))]


TRANSCRIPTS = (
    'dialogue,speaker,act,text\n1,Ann,qy,Is the oven on?\n1,Bo,br,"Sorry, what?"\n1,Ann,sd,The oven.\n1,Bo,ny,Yes.\n',
    "speaker\ttext\tact\nAnn\tPass the salt.\trequest\nBo\tWhich one?\tsetQuestion\nAnn\tThat.\tanswer\n",
    "Ann: Where is the key?\nBo: Which key?\nAnn: The shed's.\nBo: On the hook.\n",
)
