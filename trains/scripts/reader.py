"""From the text of a script to a `Script`."""

import json
import re
from collections import defaultdict

from domain.world.errors import quoted, suggestion
from trains.scripts.cue import Cue
from trains.scripts.header import SETTINGS
from trains.scripts.script import Assertion, Exchange, Item, Reply, Script, ScriptError, Setting

MAX_CHARACTERS = 20_000_000  # room for the largest world and tens of thousands of exported turns
VERBS = ("is", "has", "lacks")
TURN_FIELDS = (
    *("understood", "commands", "reply", "tables", "suggestions"),
    *("acts", "units", "obligations", "context", "plan", "lines", "operators"),
)
PASS_FIELDS = ("context", "line", "operators", "pushed", "popped")

SPEECH = re.compile(r"([us])\s*>(.*)", re.IGNORECASE)
WORLD = re.compile(r"w\s*>(.*)", re.IGNORECASE)
DO = re.compile(r"do\s+(.*)", re.IGNORECASE)
TICK = re.compile(r"tick ((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf)( typing)?")
SETTING = re.compile(r"([\w-]+)\s*[:=](.*)")
AT = re.compile(r"at\s+(line|pass)\s+([0-9]{1,6})\s*:", re.IGNORECASE)
TOKEN = re.compile(r'\s*(?:(,)|(?:(\w+)\s*=\s*)?(?:"((?:\\.|[^"\\])*)"|([^\s,"=]+)))')


def read_script(path: str) -> Script:
    try:
        with open(path, encoding="utf-8") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise ScriptError.at(path, None, "this is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise ScriptError.at(path, None, f"this can't be read ({error.strerror}).") from None
    return parse_script(text, path)


def parse_script(text: str, source: str = "script") -> Script:
    """`source` names the text in error messages, and a world file is looked for beside it."""
    if len(text) > MAX_CHARACTERS:
        raise ScriptError.at(source, None, f"this is too large. The limit is {MAX_CHARACTERS:,} characters.")
    settings: dict[str, Setting] = {}
    world: dict[int, str] = {}
    turns: list[tuple[Cue, list[Reply | Assertion]]] = [(Cue("greeting"), [])]
    instalments, narration = False, defaultdict[int, list[str]](list)
    for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line, checks = raw.strip(), turns[-1][1]
        if not line or line.startswith("#"):
            narration[len(turns) - 1] += [line[2:].strip()] * line.startswith("##")
            continue
        try:
            if (speech := SPEECH.match(line)) and speech[1] in "Uu":
                turns.append((Cue("say", speech[2].strip(), instalments), []))
            elif speech:
                _add_reply(checks, number, speech[2].strip())
            elif toml := WORLD.match(line):
                world[number] = toml[1]
            elif switch := re.fullmatch(r"do\s+install?ments\s+(on|off)", line.lower()):
                instalments = switch[1] == "on"
            elif do := DO.match(line):
                turns.append((_cue(do[1], instalments), []))
            elif setting := SETTING.match(line):
                name = _setting_name(setting, settings, begun=len(turns) > 1 or bool(checks))
                settings[name] = Setting(number, setting[2].strip().strip('"'))
            else:
                checks.append(_assertion(number, line))
        except ScriptError as fault:
            raise ScriptError.at(source, number, fault) from None
    if not any(checks for _, checks in turns):
        raise ScriptError.at(source, 1, 'this script checks nothing. Add an "S>" line or an assertion.')
    # Padded, so that a fault in the TOML is reported at its line in the script.
    world_toml = "\n".join(world.get(number, "") for number in range(1, max(world, default=0) + 1))
    exchanges = (Exchange(cue, tuple(checks), tuple(narration[n])) for n, (cue, checks) in enumerate(turns))
    return Script(source, settings, tuple(exchanges), world_toml)


def _cue(text: str, instalments: bool) -> Cue:
    words = " ".join(text.lower().split())
    if words == "pause":
        return Cue("pause")
    if words in ("go-on", "go on"):
        return Cue("go-on")
    if (tick := TICK.fullmatch(words)) and float(tick[1]) > 0:
        return Cue("tick", hours=float(tick[1]), typing=bool(tick[2]))
    if words.startswith('say "'):
        try:
            return Cue("say", json.loads(text[3:].strip()), instalments)
        except ValueError:
            raise ScriptError('"do say" takes one JSON string. Check its quotes and backslashes.') from None
    choices = 'pause, go-on, tick 1.5, tick 1.5 typing, instalments on, instalments off or say "text"'
    raise ScriptError(f'{quoted(text)} can\'t be done. After "do", write {choices}.')


def _add_reply(checks: list[Reply | Assertion], number: int, pattern: str) -> None:
    if checks and isinstance(last := checks[-1], Reply):
        checks[-1] = Reply((*last.numbers, number), f"{last.pattern} {pattern}")
    elif any(isinstance(check, Reply) for check in checks):
        raise ScriptError('this turn has a reply already. Put its "S>" lines together, or add the missing "U>" line.')
    else:
        checks.append(Reply((number,), pattern))


def _setting_name(setting: re.Match[str], settings: dict[str, Setting], begun: bool) -> str:
    name = setting[1].lower()
    if name in ("u", "s", "user", "system"):
        raise ScriptError(f'{quoted(setting[0])} names a speaker. Begin the line with "{name[0].upper()}>".')
    if name in (*TURN_FIELDS, *PASS_FIELDS):
        raise ScriptError(f'an assertion needs a verb. Write "{name} is ...".')
    if name not in SETTINGS:
        raise ScriptError(f"there is no setting {quoted(name)}. {suggestion(name, SETTINGS)}")
    if begun:
        raise ScriptError(f'"{name}" is set after the dialogue has begun. Move it to the top of the file.')
    if name in settings:
        raise ScriptError(f'"{name}" is already set on line {settings[name].number}. Remove one of the two.')
    if not setting[2].strip(' \t"'):
        raise ScriptError(f'"{name}" has no value. Give it one, or remove the line.')
    return name


def _assertion(number: int, line: str) -> Assertion:
    at = AT.match(line)
    field, verb, rest = (*line[at.end() if at else 0 :].split(maxsplit=2), "", "", "")[:3]
    field, verb, fields = field.lower(), verb.lower(), PASS_FIELDS if at else TURN_FIELDS
    root = field.split(".")[0].rstrip(":")
    if root == "at" or not field:
        raise ScriptError('this does not name a pass and a field. Write it like "at line 8: context.turn is system".')
    if root not in fields and root in PASS_FIELDS:
        raise ScriptError(f'"{root}" belongs to one pass. Put "at line N:" or "at pass N:" in front.')
    if root not in fields and verb in VERBS:
        raise ScriptError(f"there is no field {quoted(root)} here. {suggestion(root, fields)}")
    if root not in fields:
        raise ScriptError(f'{quoted(line)} is not an assertion. Begin speech with "U>" or "S>", a comment with "#".')
    if verb not in VERBS:
        raise ScriptError(f'{quoted(field)} needs a verb after it. Use "is", "has" or "lacks".')
    if rest.lower() == "none" and verb != "is":
        raise ScriptError(f'"{verb}" does not go with "none". Write "is none", or name a value.')
    items = () if rest.lower() == "none" else _items(rest)
    return Assertion(number, line, field, verb, items, (at[1].lower(), int(at[2])) if at else None)


def _items(text: str) -> tuple[Item, ...]:
    items, position = [Item(None)], 0
    while position < len(text):
        if not (token := TOKEN.match(text, position)):
            raise ScriptError(f'{quoted(text[position:].strip())} has a stray quote or "=". Close it, or remove it.')
        position, item = token.end(), items[-1]
        comma, key, value = token[1], token[2], token[4] or token[3]
        if comma:
            items.append(Item(None))
        elif key:
            items[-1] = Item(item.name, (*item.attributes, (key.lower(), value)))
        elif item == Item(None):
            items[-1] = Item(value)
        else:
            fix = "Put commas between values, quotes round a value with spaces, and a comment on a line of its own."
            raise ScriptError(f"{quoted(value)} follows another value. {fix}")
    if Item(None) in items:
        raise ScriptError('a value is missing. Add it or remove the comma; for an empty field, write "is none".')
    return tuple(items)
