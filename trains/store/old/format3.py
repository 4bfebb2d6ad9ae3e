"""A state of format 2 or 3 as one of format 4. What has kept its shape is passed on as it is."""

from collections.abc import Callable
from typing import Any

from domain.commands import Commands
from domain.questions.review import missing_part
from trains.store.blobs import Sink, Source
from trains.store.old.clauses import commands
from trains.store.old.old_rules import rules
from trains.store.old.pending import pending, supposition
from trains.store.snapshot import COMMAND, FACT, GOAL, WORLD
from trains.turn import Json


def with_acts(data: Any, change: Callable[[Json], Json]) -> Any:
    """A context with each act changed. Nothing else in it has a `kind`."""
    if isinstance(data, dict):
        return change(data) if "kind" in data else {name: with_acts(value, change) for name, value in data.items()}
    return [with_acts(item, change) for item in data] if isinstance(data, list) else data


def upgrade(state: Json, source: Source) -> Json:
    upgrading = _Upgrade(state["desk"], source)
    context = with_acts(state["context"], upgrading.act)
    # An offer to change the map is now a question.
    checks = [p["act"] for p in context.get("unaccepted", ()) if p["act"]["kind"] == "ynq"]
    context["unaccepted"] = [p for p in context.get("unaccepted", ()) if p["act"] not in checks]
    asked = [{"duty": "answer-if", "act": act} for act in checks]
    context["other_obligations"] = [*asked, *context.get("other_obligations", ())]
    return state | {"task": upgrading.task(), "context": context}


class _Upgrade:
    def __init__(self, desk: Json, source: Source) -> None:
        self.desk, self.source, self.part = desk, source, source.json
        self.world, self.present = WORLD.read(desk["world"], source), self.part(desk["plan"])
        self.sink = Sink(self.world, {})
        self.latest: Json | None = self.part(desk["proposals"]["latest"])
        history, mine, asked = desk["history"], desk["proposals"], (desk["asked"] or {}).get("confirmation", {})
        holders = (desk, self.latest, mine["first"], *history["past"], *history["future"], history["start"])
        plans = [self.part(holder)["plan"] for holder in (*holders, asked.get("yes")) if holder]
        plans += [*mine["rejected"], mine["previous"], self.latest and self.latest["toward"]]
        # Undo used to wind the ids back. It no longer does, and the rules that are added here need ids of their own.
        self.next_id: int = max(self.part(plan)["next_id"] for plan in plans if plan)
        self.ids: dict[object, int] = {}

    def task(self) -> Json:
        desk, memory, running = self.desk, self.desk["memory"], self.desk["running"]
        history = desk["history"] | {
            name: list(map(self.version, desk["history"][name])) for name in ("past", "future")
        }
        history["start"] = history["start"] and self.version(history["start"])
        question = memory["question"] if memory["asked_in"] >= memory["turn"] - 1 else None
        last = commands([*question["supposing"], question["clause"]]) if question else ()
        supposed = self.written(supposition(last) if memory["explored"] else ())
        task = self.version(desk) | {
            "settings": desk["settings"] | {"problem": self.problem(self.part(desk["settings"]["problem"]))},
            "history": history,
            "proposals": self.proposals(desk["proposals"]),
            "running": running | {
                "disruptions": [[time, self.disruption(edit)] for time, edit in running["disruptions"]],
                "news": self.notes(running["news"]),
            },
            "memory": memory | {
                "last": self.written(last),
                "spoken": last[-1].form if last else ("", ""),
                "supposition": supposed if question and question["supposing"] else [],
                "explored": [] if question and question["supposing"] else supposed,
                "trace": self.notes(memory["trace"]),
                "owed": self.notes(memory.get("resting", ())),
            },
        }  # fmt: skip
        task["pending"], redone = pending(desk, self.source)
        if redone:
            history |= {"future": [*history["future"], self.version(redone)], "start": self.version(desk)}
        task["plan"]["next_id"] = self.next_id + len(self.ids)
        return task

    def new_id(self, key: object) -> int:
        return self.ids.setdefault(key, self.next_id + len(self.ids))

    def written(self, said: Commands) -> Any:
        return COMMAND.write(said, self.sink)

    def version(self, key: str | Json) -> Json:
        old, running = self.part(key), self.desk["running"]
        plan, focus = self.part(old["plan"]), old["focus"]
        same = plan | {"next_id": 0} == self.present | {"next_id": 0}
        return {
            "world": old["world"],
            "plan": self.plan(plan, self.chosen(plan, focus, same)),
            "focus": focus | {"dictating": bool(focus["engines"]) and focus["last"] == "step"},
            "dispatched": running["dispatched"] and same,
            "committed": running["committed"] and (same or bool(plan["begun"])),
        }

    def chosen(self, plan: Json, focus: Json, present: bool) -> list[str]:
        """The engines that were named and given no job, unless other engines or a rule have overridden that."""
        offered = self.part(self.latest["toward"] or self.latest["plan"]) if present and self.latest else None
        working, planned = ({stop["engine"] for stop in p["stops"]} for p in (plan, offered or plan))
        banned = {x["rule"]["ban"]["engine"] for x in plan["limits"] if "ban" in x["rule"]}
        if working - {None, *focus["chosen"]} or plan["begun"] or (present and self.desk["running"]["dispatched"]):
            return []
        return [e for e in focus["chosen"] if e not in working | banned and (not offered or e in planned)]

    def plan(self, plan: Json, chosen: list[str]) -> Json:
        limits = [
            {"id": self.new_id(limit["id"]) if n else limit["id"], "rule": rule}
            for limit in plan["limits"]
            for n, rule in enumerate(rules(limit["rule"], self.world))
        ]
        limits += [{"id": self.new_id(e), "rule": {"require": {"pattern": {"engine": e}}}} for e in chosen]
        return plan | {"limits": limits, "next_id": self.next_id + len(self.ids)}

    def proposed(self, key: str | Json | None, planned: bool = True) -> Json | None:
        """The stops that the shared plan lacks are the planner's."""
        if (plan := self.part(key)) is None:
            return None
        agreed = {(stop["id"], stop["engine"], stop["city"]) for stop in self.present["stops"]}
        stops = [s | {"planned": planned and (s["id"], s["engine"], s["city"]) not in agreed} for s in plan["stops"]]
        working = {stop["engine"] for stop in stops}
        chosen = [e for e in self.chosen(self.present, self.desk["focus"], True) if e in working or not planned]
        return self.plan(plan | {"stops": stops}, chosen)

    def proposals(self, old: Json) -> Json:
        latest = None if not self.latest or self.latest["world"] else self.offer(self.latest)
        rejected, previous = list(map(self.proposed, old["rejected"])), self.proposed(old["previous"])
        whole = latest and latest["question"]["topic"] == "ask-dispatch" and latest["plan"]
        shown = {repr((p["stops"], p["goals"])): p for p in (
            previous, old["first"] and self.offer(self.part(old["first"]))["plan"], *rejected, whole
        ) if p}  # fmt: skip
        return old | {
            "latest": latest,
            "open": old["open"] and latest is not None,
            "shown": list(shown.values()),
            "rejected": rejected,
            "previous": previous,
            "unsaid": list(map(self.act, old["unsaid"])),
        }

    def offer(self, old: Json) -> Json:
        [question] = self.notes([old["question"]])
        return old | {
            "plan": self.proposed(old["plan"], planned=question["topic"] != "ask-step"),
            "toward": self.proposed(old["toward"]),
            "notes": self.notes(old["notes"]),
            "question": question | ({"topic": "ask-dispatch"} if question["topic"] == "ask-verdict" else {}),
        }

    def problem(self, old: Json | None) -> Json | None:
        if old is None:
            return None
        terms = [rule for constraint in old["terms"]["constraints"] for rule in rules(constraint, self.world)]
        return old | {"terms": old["terms"] | {"constraints": terms}}

    def disruption(self, edit: Json) -> Json:
        return {"limit": {"rule": rules(edit["limit"]["rule"], self.world)[0]}} if "limit" in edit else edit

    def notes(self, old: list[Json]) -> list[Json]:
        """Their words are kept, so of their facts only the plain ones are of use, and those of my open question."""
        lacking = missing_part(GOAL.read(self.present["goals"], self.source))
        own = {lacking[0].topic: FACT.write(lacking[0], self.sink)["note"]["facts"]} if lacking else {}
        plain = [{name: fact for name, fact in n["facts"].items() if not isinstance(fact, dict | list)} for n in old]
        return [note | {"facts": own.get(note["topic"], facts)} for note, facts in zip(old, plain, strict=True)]

    def act(self, old: Json) -> Json:
        content = old["content"]
        if isinstance(content, list):
            return old | {"content": [self.content(item) for item in content]}
        if content and "offer" in content and (offer := self.part(content["offer"]))["world"]:
            return old | {"kind": "ynq", "content": [{"note": offer["question"]}]}
        return old | {"content": content and self.content(content)}

    def content(self, old: Json) -> Json:
        [(kind, value)] = old.items()
        match kind:
            case "note":
                return {kind: self.notes([value])[0]}
            case "act":
                return {kind: self.act(value)}
            case "offer":
                return {kind: self.offer(self.part(value))}
            case "trouble":
                fault = value["kind"].replace("clauses", "commands")
                return {kind: value | {"kind": fault, "rest": self.written(commands(value["rest"]))}}
        clauses = value["clauses"] if kind == "change" else [*value.get("supposing", ()), value.get("clause", value)]
        return {"message": {"commands": self.written(commands(clauses))}}
