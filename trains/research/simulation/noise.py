"""What happens to a line on its way to the assistant."""

from random import Random
from string import ascii_lowercase, punctuation

from domain.world import World

COUNTS = ("two", "three", "four")
HOURS = tuple(str(hour) for hour in range(1, 12))


def garbled(line: str, world: World, random: Random) -> str:
    """The line with one or two of its words mistyped, lost, drowned in noise or mistaken for others of their kind."""
    words = line.split()
    for index in random.sample(range(len(words)), 1 + (len(words) > 4 and random.random() < 0.5)):
        word = words[index].rstrip(punctuation)
        damage = [_mistyped(word, random), "".join(random.choices(ascii_lowercase, k=5))]
        damage += [""] if len(words) > 1 else []
        # A wrong name or number is the worst case: the line still makes sense, so only the echo shows it.
        for kind in (COUNTS, HOURS, tuple(world.city), tuple(world.homes), tuple(world.car_for)):
            if word in kind and len(kind) > 1:
                damage += [random.choice([other for other in kind if other != word])] * 2
        words[index] = random.choice([new for new in damage if new != word]) + words[index][len(word) :]
    return " ".join(word for word in words if word)


def _mistyped(word: str, random: Random) -> str:
    if len(word) < 2:
        return word + random.choice(ascii_lowercase)
    at = random.randrange(len(word) - 1)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
