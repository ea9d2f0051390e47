"""What a program written against a release can see. data/released.json holds 1.0.0's answers."""

import inspect
import warnings
from hashlib import sha256
from itertools import product
from pathlib import Path

import typer
from typer.testing import CliRunner

import queens_render as qr
from queens_render.cli.commands import app

PRINTING = [
    "solve -n 6",
    "solve -n 4 --format matrix --lang cs",
    "solve -n 5 --format json --skip-column-conflicts",
    "solve --unique --notation one --from solution:3 --until solution:14",
    "solve --given b4,d5 --method fewest-first --notation zero",
    "solve -n 3",
    "stats",
    "stats -n 7 --format json --skip-column-conflicts --until backtrack:100",
    "stats --format json --method forward-checking --given d5",
    "trace -n 4",
    "render a.csv -n 5 --from attempt:9 --until solution:2",
    "render frames/ -n 4 --until solution:1 --dry-run",
]
STORING = {
    "a.jsonl": "trace a.jsonl -n 6 --method fewest-first --given b6",
    "b.jsonl": "trace b.jsonl -n 8 --until attempt:500",
    "a.csv": "render a.csv -n 6 --notation zero",
    "b.csv": "render b.csv -n 6 --method forward-checking --skip-column-conflicts",
}
CLIPS = [
    (1, {}),
    (4, {}),
    (4, {"start": "end"}),
    (5, {"skip_column_conflicts": True}),
    (6, {"start": "backtrack:3", "until": "solution:2"}),
    (7, {}),
]
PACES = [
    {"speed": 2},
    {"speed": 7.5, "hold": 0.3},
    {"speed": 50, "hold": 0},
    {"speed": 400, "hold": 0},
    {"speed": 400},
]


def names():
    def shape(thing):
        if inspect.isclass(thing):
            return sorted(name for name in vars(thing) if not name.startswith("_"))
        return [
            f"{each.kind.name} {each.name}" for each in inspect.signature(thing).parameters.values()
        ]

    return {name: shape(getattr(qr, name)) for name in qr.__all__}


def options():
    return {
        name: sorted(
            f"{flag}{'' if getattr(each, 'is_flag', True) else '='}"
            for each in command.params
            for flag in (*each.opts, *each.secondary_opts)
        )
        for name, command in typer.main.get_command(app).commands.items()
    }


def printed():
    texts = {line: CliRunner().invoke(app, line.split()).stdout for line in PRINTING}
    return {line: text.replace("output\\", "output/") for line, text in texts.items()}  # Windows


def stored():
    for line in STORING.values():
        CliRunner().invoke(app, line.split())
    return {name: sha256(Path(name).read_bytes()).hexdigest() for name in STORING}


def counts():
    def facts(n, target, **keywords):
        with warnings.catch_warnings(action="ignore"):
            (file,) = qr.render(qr.search(n), target, dry_run=True, **keywords).files
        return [list(file.size or ()), file.frames, file.seconds, file.steps_shown, file.steps]

    cases = [
        (n, target, clip | pace)
        for (n, clip), pace, target in product(CLIPS, PACES, ["a.gif", "a.mp4", "a.vtt"])
    ]
    cases += [(n, target, clip) for (n, clip) in CLIPS[:5] for target in ("a.pdf", "a.pptx", "a/")]
    cases += [(7, target, {"max_frames": most}) for target in ("a.pdf", "a/") for most in (9, 200)]
    cases += [(7, "a.gif", {"speed": 20, "max_frames": most}) for most in (9, 300)]
    return {
        f"{n} {target} {keywords}": facts(n, target, **keywords) for n, target, keywords in cases
    }
