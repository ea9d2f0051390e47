"""Marking a class from what its programs printed. No student's code is ever run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from queens_render.errors import InputError, Message
from queens_render.files import StagedFiles, check_target
from queens_render.grading.entries import opening_zips
from queens_render.grading.pictures import draw_faults
from queens_render.grading.report import ReportRow, check_report, row_of, write_report
from queens_render.grading.submissions import Submission, expand, submissions_in
from queens_render.grading.verdicts import Answers, Grade, grade
from queens_render.options import Options
from queens_render.reporting import Result, watcher


def mark(names: Sequence[object], options: Options) -> tuple[list[ReportRow], str, Result]:
    """A row for each output and for each student without one, a summary, and what was written."""
    answers = _answers(options)
    paths = expand(names)
    _check_outputs(paths, options)
    with opening_zips():
        submissions = submissions_in(paths, options.pictures)
        tracked = watcher.get().track(submissions, len(submissions), "Marking")
        grades = {each: _grade(each, answers, options) for each in tracked}
    rows = [row_of(*each.label, found, answers) for each, found in grades.items()]
    written = []
    with StagedFiles() as staged:
        if options.report:
            written.append(write_report(options.report, rows, staged))
        if options.pictures:
            faults = [(each.short_name, found) for each, found in grades.items()]
            written += draw_faults(options.pictures, faults, answers.n, options, staged)
    return rows, _summary(grades), Result(tuple(written))


def _summary(grades: dict[Submission, Grade]) -> str:
    students = len({each.student for each in grades})
    passed = Counter(each.passed for each in grades.values())
    verdicts = f"{passed[True]:,} yes, {passed[False]:,} no, {passed[None]:,} check"
    return f"{students:,} student{'' if students == 1 else 's'}: {verdicts}"


def _answers(options: Options) -> Answers:
    if not options.queens:
        raise InputError(Message("Say which board the class was set, as in {option.queens:8}."))
    answers = Answers(options.queens)
    if options.want in ("all", "unique") and not answers.is_known:
        raise InputError(
            Message(
                "Finding every solution of {n} queens would take too long. Use {option.want:one}.",
                n=answers.n,
            )
        )
    return answers


def _check_outputs(paths: Sequence[Path], options: Options) -> None:
    if options.report:
        check_report(options.report)
    if folder := options.pictures:
        check_target(folder, folder=True)
        if len(paths) == 1 and paths[0].resolve() == folder.resolve():
            raise InputError(f"{folder} holds the students' files. Put the pictures elsewhere.")


def _grade(submission: Submission, answers: Answers, options: Options) -> Grade:
    try:
        return grade(submission.entry.fetch(), answers, options)
    except InputError as error:
        return Grade(None, str(error))
    except Exception as error:  # one file must not cost the class its marks
        return Grade(None, f"Marking it failed with {type(error).__name__}. Open the file.")
