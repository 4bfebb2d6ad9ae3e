"""The forms that values take in JSON. Each is a pair of functions, one to write and one to read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from numbers import Integral, Real
from typing import Any

from trains.store.blobs import Sink, Source


@dataclass(frozen=True)
class Form:
    """It serves for a value of its `kind`, for a tuple of them (an array), and for None (null)."""

    kind: type
    write_one: Callable[[Any, Sink], Any]
    read_one: Callable[[Any, Source], Any]

    def write(self, value: Any, sink: Sink) -> Any:
        if isinstance(value, tuple):
            return [self.write(item, sink) for item in value]
        return None if value is None else self.write_one(value, sink)

    def read(self, data: Any, source: Source) -> Any:
        if isinstance(data, list | tuple):
            return tuple(self.read(item, source) for item in data)
        return None if data is None else self.read_one(data, source)


def _scalar(value: Any, sink: Sink) -> Any:
    if isinstance(value, str | bool):
        return value
    if isinstance(value, Real):  # the planner's numbers may be numpy's
        return int(value) if isinstance(value, Integral) else float(value)
    raise TypeError(f"{type(value).__qualname__} has no form in trains.store.snapshot")


PLAIN = Form(object, _scalar, lambda data, _: data)


def word(kind: type[StrEnum]) -> Form:
    return Form(kind, lambda value, _: value.value, lambda data, _: kind(data))


def record(kind: type, names: str, /, **forms: Form) -> Form:
    """An object with these fields, which are plain unless they are given a form.

    "stored=attribute" in `names` keeps a field's stored name when its attribute has another.
    A field that the object lacks takes its default.
    """
    attributes = {name: name for name in forms} | {name.split("=")[0]: name.split("=")[-1] for name in names.split()}
    fields = [(name, attribute, forms.get(name, PLAIN)) for name, attribute in attributes.items()]

    def write(value: Any, sink: Sink) -> Any:
        return {name: form.write(getattr(value, attribute), sink) for name, attribute, form in fields}

    def read(data: Any, source: Source) -> Any:
        return kind(**{attribute: form.read(data[name], source) for name, attribute, form in fields if name in data})

    return Form(kind, write, read)


def one_of(**forms: Form) -> Form:
    """An object whose only field says which of these it is, or else a plain value."""

    def write(value: Any, sink: Sink) -> Any:
        name = next((name for name, form in forms.items() if isinstance(value, form.kind)), None)
        return _scalar(value, sink) if name is None else {name: forms[name].write(value, sink)}

    def read(data: Any, source: Source) -> Any:
        if not isinstance(data, dict):
            return data
        [(name, value)] = data.items()
        return forms[name].read(value, source)

    return Form(object, write, read)


def shared(form: Form) -> Form:
    """The digest of a part that holds the value."""
    return Form(form.kind, lambda value, sink: sink.put(value, form.write), lambda key, at: at.get(key, form.read))


def later(form: Callable[[], Form]) -> Form:
    """For a form that holds itself."""
    return Form(object, lambda value, sink: form().write(value, sink), lambda data, at: form().read(data, at))
