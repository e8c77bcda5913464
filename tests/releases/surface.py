"""Describes the public surface of the Trapdoor that is installed, and compares two descriptions.

A description maps each public name to its facts. Modules, help and docstrings are not facts.
"""

import inspect
import json
import types
import typing
from importlib.metadata import distribution

import click
import msgspec

from door import kit
from door.settings.sections import Sections
from door.sysop import command_line

_LIMITS = {
    "ge": "least", "min": "least", "min_length": "least",
    "le": "most", "max": "most", "max_length": "most",
    "values": "accepts", "choices": "accepts", "pattern": "pattern",
}  # fmt: skip
_EXAMPLES = {"Sketch": (), "TextField": (8,)}  # arguments, to see an instance's attributes
_ABSENT = "(none)"
# Any other fact must stay just as it was.
_MAY_CHANGE = {
    "least": lambda old, new: new == _ABSENT or new <= old,
    "most": lambda old, new: new == _ABSENT or new >= old,
    "accepts": lambda old, new: new == _ABSENT or set(new) >= set(old),
    "offers": lambda old, new: set(new) >= set(old),
    "requires": lambda old, new: set(new) <= set(old),
}


def describe():
    found = [*_entry_points(), *_command("trapdoor", command_line.trapdoor), *_settings(), *_kit()]
    return json.loads(json.dumps(dict(found)))


def breaks(released, today):
    """A line for each thing that a program written against `released` could trip over."""
    found = [f"{name} is gone" for name in released if name not in today]
    for name in filter(today.__contains__, released):
        new_limits = {"least", "most", "accepts", "pattern"} & {*today[name]} - {*released[name]}
        found += [f"{name} has a new limit: {fact}" for fact in sorted(new_limits)]
        for fact, old in released[name].items():
            new = today[name].get(fact, _ABSENT)
            if new != old and not (fact in _MAY_CHANGE and _MAY_CHANGE[fact](old, new)):
                found.append(f"{name}: {fact} was {old!r}, and is {new!r}")
    return found


def _entry_points():
    for entry in distribution("trapdoor-bbs").entry_points:
        name, target = f"entry point {entry.group} {entry.name}", entry.load()
        yield name, {"value": entry.value}
        if isinstance(target, kit.Game):
            halls = [hall.key for hall in (*target.halls, target.daily) if hall]
            yield f"halls of {target.name}", {"offers": halls}
        else:
            yield from _callable(entry.value, target)


def _command(path, command):
    context = click.Context(command)
    facts = {"requires": [_label(command, each) for each in command.params if each.required]}
    if getattr(command, "invoke_without_command", False):
        facts["runs alone"] = True
    yield path, facts
    for each in command.params:
        flags = [*each.opts, *each.secondary_opts] if isinstance(each, click.Option) else []
        for label in flags or [_label(command, each)]:
            yield f"{path} {label}", _parameter(each)
    for flag in command.context_settings.get("help_option_names", ()):
        yield f"{path} {flag}", {}
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from _command(f"{path} {name}", command.get_command(context, name))


def _label(command, parameter):
    """A script knows an argument only by its place."""
    if isinstance(parameter, click.Option):
        return max(parameter.opts, key=len)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    return f"<argument {arguments.index(parameter) + 1}>"


def _parameter(parameter):
    told = parameter.to_info_dict()
    facts = {"type": told["type"]["param_type"].removesuffix("Range"), "count": told["nargs"]}
    facts["default"] = told["default"] if isinstance(told["default"], str | int) else None
    if told.get("is_flag"):
        facts["default"] = bool(facts["default"])
    if told["envvar"]:
        facts["variable"] = told["envvar"]
    return facts | _limits(told["type"].get)


def _limits(look_up):
    return {fact: look_up(key) for key, fact in _LIMITS.items() if look_up(key) is not None}


def _settings():
    yield from _setting("sysop.toml", msgspec.inspect.type_info(Sections))
    for entry in distribution("trapdoor-bbs").entry_points.select(group="trapdoor.games"):
        options = msgspec.inspect.type_info(entry.load().options)
        yield from _setting(f"sysop.toml games {entry.name}", options)


def _setting(name, shape, **facts):
    shape = shape.type if isinstance(shape, msgspec.inspect.Metadata) else shape
    if isinstance(shape, msgspec.inspect.StructType):
        yield name, {"requires": [field.encode_name for field in shape.fields if field.required]}
        for field in shape.fields:
            made = field.default_factory
            default = field.default if made is msgspec.NODEFAULT else made()
            given = {} if field.required else {"default": msgspec.to_builtins(default)}
            yield from _setting(f"{name} {field.encode_name}", field.type, **given)
        return
    kind = type(shape).__name__.removesuffix("Type").lower()
    facts["type"] = {"literal": "str", "vartuple": "list"}.get(kind, kind)
    yield name, facts | _limits(lambda key: getattr(shape, key, None))
    for part in ("item", "key", "value"):
        if inner := getattr(shape, f"{part}_type", None):
            yield from _setting(f"{name} <{part}>", inner)


def _kit():
    for short in kit.__all__:
        name, thing = f"kit.{short}", getattr(kit, short)
        if typing.get_origin(thing) or thing is bytes:
            yield name, {"offers": _alternatives(thing)}
        elif inspect.isclass(thing):
            yield from _class(name, thing)
        elif callable(thing):
            yield from _callable(name, thing)
        else:
            yield name, {"value": _shown(thing)}


def _class(name, cls):
    public = [each for each in dir(cls) if not each.startswith("_")]
    methods = [each for each in public if inspect.isroutine(getattr(cls, each))]
    if cls is kit.Play:  # games write these, so one more would break them
        yield name, {"requires": methods}
    elif typing.Protocol in cls.__bases__:
        yield name, {}
    else:
        yield from _callable(name, cls)
    if issubclass(cls, msgspec.Struct):
        facts = {"frozen": cls.__struct_config__.frozen, "offers": cls.__struct_fields__}
        yield f"{name} fields", facts
        for field in msgspec.structs.fields(cls):
            if field.default_factory is not msgspec.NODEFAULT:
                yield f"{name}.{field.name}", {"default": _shown(field.default_factory())}
    if cls.__name__ in _EXAMPLES:
        example = cls(*_EXAMPLES[cls.__name__])
        yield f"{name} fields", {"offers": [each for each in dir(example) if each[0] != "_"]}
    for method in methods:
        yield from _callable(f"{name}.{method}", getattr(cls, method))


def _callable(name, function):
    signature = inspect.signature(function, eval_str=True)
    parameters, requires = signature.parameters.values(), []
    for place, each in enumerate(parameters):
        facts = {"accepts": _alternatives(each.annotation)}
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}({'**' if each.kind is each.VAR_KEYWORD else '*'})", facts
            continue
        if each.kind is not each.KEYWORD_ONLY:
            facts["place"] = place
        if each.kind is not each.POSITIONAL_ONLY:
            facts["by name"] = True
        if each.default is each.empty:
            requires.append(each.name)
        else:
            facts["default"] = _shown(each.default)
        yield f"{name}({each.name})", facts
    gives = {} if inspect.isclass(function) else {"gives": _type(signature.return_annotation)}
    yield name, {"requires": requires} | gives


def _alternatives(annotation):
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return [*map(_type, typing.get_args(annotation) if is_union else [annotation])]


def _type(annotation):
    """Without modules. The kit's two unions go by name, as each may gain members."""
    for union in ("Event", "Request"):
        if annotation == getattr(kit, union):
            return union
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(annotation, list):
        return f"[{', '.join(map(_type, annotation))}]"
    if origin is typing.Annotated:
        return _type(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(_type, arguments))
    if origin:
        return origin.__name__ + _type([*arguments])
    return getattr(annotation, "__name__", str(annotation))


def _shown(value):
    if isinstance(value, msgspec.Struct):  # fields may be added, so only those it must be given
        fields = [field.name for field in msgspec.structs.fields(value) if field.required]
        return f"{type(value).__name__}{tuple(getattr(value, field) for field in fields)}"
    if inspect.isclass(value):
        return value.__name__
    return "a function" if callable(value) else repr(value)


def as_text(description):
    """JSON with a line for each name."""
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in description.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    print(as_text(describe()), end="")
