"""Builds Typer commands from the table of options, and explains slips in typing them."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from inspect import Parameter, Signature
from types import MappingProxyType
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from queens_render.cli.console import Console, as_flag, session
from queens_render.errors import InputError, quote, warn
from queens_render.options import DECLARED, parse_options, parse_values, taken_by

Body = Callable[
    ..., None
]  # of a Console, what was typed for options, and the command's own arguments

_TRACE = (".jsonl", ".jsonl.gz")
_SAVE = " To write one, use the trace command."
_READERS = {  # by option: the suffixes that it reads, what they hold, and any further advice
    "script": ((".toml",), "a script", " To write one, use --write-script."),
    "theme": ((".toml",), "a theme", " A script goes to lecture --script."),
    "trace": (_TRACE, "a trace", _SAVE),
    "traces": (_TRACE, "a trace", _SAVE),
    "font": ((".ttf", ".otf"), "a font", ""),
    "voice": ((".onnx",), "a voice", ""),
}


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _hide_types(parameters: list[Any]) -> None:
    """Keeps Python's types, such as <bool>, out of the help. Typer has no setting for it."""
    for parameter in parameters:
        if parameter.metavar is None:  # an argument, or --help itself
            parameter.display_type = lambda ctx: ""


app = typer.Typer(
    cls=_Group,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def examples(lines: Sequence[str]) -> str:
    return "\n\n".join(["[bold]Examples[/bold]", *(f"queens-render {line}" for line in lines)])


def argument(help: str, kind: object = str | None) -> Any:
    return Annotated[kind, typer.Argument(help=help, show_default=False)]


def command(
    heading: str,
    usages: Sequence[str],
    own_help: Mapping[str, str] = MappingProxyType({}),
    **arguments: object,
) -> Callable[[Body], Body]:
    """Registers a command, with the options whose declarations name it.

    Values stay text until `parse_values` checks them, as it checks Python's keywords.
    """

    def register(body: Body) -> Body:
        def run(context: typer.Context, **typed: object) -> None:
            own = {name: typed.pop(name) for name in arguments}
            with session(console := Console(bool(typed["quiet"]), bool(typed.get("open")))):
                _check_arguments(body.__name__, own, context.args, taken)
                values = {name: _last_value(name, value) for name, value in typed.items()}
                body(console, parse_values(values), **own)

        taken = taken_by("commands", body.__name__)
        options = {name: _option(name, own_help.get(name)) for name in taken}
        run.__annotations__ = {"context": typer.Context} | arguments | options
        run.__signature__ = Signature(  # type: ignore[attr-defined]
            [
                Parameter(
                    name,
                    Parameter.KEYWORD_ONLY,
                    default=_default(annotation),
                    annotation=annotation,
                )
                for name, annotation in run.__annotations__.items()
            ]
        )
        app.command(
            body.__name__,
            cls=_Command,
            context_settings={"allow_extra_args": True},  # for `_check_arguments` to explain
            help=body.__doc__,
            epilog=examples(usages),
            rich_help_panel=heading,
        )(run)
        return body

    return register


def _default(annotation: Any) -> object:
    is_required = annotation is typer.Context or annotation.__origin__ is str
    return Parameter.empty if is_required else None


def _option(name: str, own_help: str | None) -> object:
    declared = DECLARED[name]
    kind = list[str] if declared.metavar else bool  # a list, so that a repeat is noticed
    option = typer.Option(
        *declared.flags,
        metavar=declared.metavar,
        help=own_help or declared.help,
        rich_help_panel=declared.heading,
        show_default=False,
    )
    return Annotated[kind | None, option]


def _check_arguments(
    command: str, arguments: Mapping[str, object], extra: Sequence[str], taken: Collection[str]
) -> None:
    """Refuses an input file that was typed without its option, and any `extra` words."""
    for name, typed in arguments.items():
        for word in map(str, typed if isinstance(typed, list) else [typed]):
            could_be_a_folder = name == "folder" and not os.path.isfile(word)  # noqa: PTH113
            if command != "trace" and not could_be_a_folder:
                _check_not_an_input(word, taken)
    for word in extra:
        _check_not_an_input(word, taken)
    if extra:
        raise InputError(
            f"The {command} command has no place for the extra argument {quote(extra[0])}. "
            "Leave it out, or put quotes around a value that holds spaces."
        )


def _check_not_an_input(word: str, taken: Collection[str]) -> None:
    if os.path.isdir(word):  # noqa: PTH112 (never raises)
        return
    for name, (suffixes, content, advice) in _READERS.items():
        if name in taken and word.lower().endswith(suffixes):
            raise InputError(
                f"{word} looks like {content}, which needs its option. "
                f"To read it, write {as_flag(name, word)}.{advice}"
            )


def _last_value(name: str, typed: object) -> object:
    """The last value of a repeated option. Dropping another warns, or fails if it is an input."""
    metavar = DECLARED[name].metavar
    if not isinstance(typed, list) or metavar.endswith("..."):
        return typed
    *earlier, last = typed
    dropped = [value for value in dict.fromkeys(earlier) if value != last]
    flag = as_flag(name, "")
    if any(_is_an_input(name, value) for value in dropped):
        race = " To compare traces, use the race command." if name == "trace" else ""
        raise InputError(
            f"{flag} is given more than once ({_listed(typed)}), but this command reads one. "
            f"Keep only one.{race}"
        )
    if dropped:
        cure = " To use all, join them with commas." if metavar in ("LIST", "SQUARES") else ""
        warn(f"{flag} is given more than once, so {quote(last)} replaces {_listed(dropped)}.{cure}")
    return last


def _is_an_input(name: str, value: str) -> bool:
    try:
        return bool(parse_options({name: value}).inputs)
    except InputError:  # a value that is replaced need not be valid
        return False


def _listed(values: list[str]) -> str:
    return ", ".join(map(quote, values))
