"""The Task 2 table as CSV, Markdown and LaTeX, from Octave's results to six decimals."""

import itertools
from pathlib import Path
from typing import NamedTuple

from octparity import Results, write_file


class Row(NamedTuple):
    file: str
    m: str
    slope: str
    intercept: str
    python_slope: str
    python_intercept: str
    published_slope: str
    published_intercept: str


def write_tables(results: Results, folder: Path) -> None:
    rows = []
    for case in results.cases:
        if case.pair == "fit" and case.params:
            slope, intercept = case.quantities
            values = slope.octave, intercept.octave, slope.python, intercept.python
            published = ("", "") if case.not_compared else (slope.published, intercept.published)
            numbers = [f"{value:.6f}" for value in values]
            rows.append(
                Row._make([case.params["file"], str(case.params["m"]), *numbers, *published])
            )
    for suffix, layout in (("csv", _csv), ("md", _markdown), ("tex", _latex)):
        write_file(folder / f"task2.{suffix}", "\n".join(layout(rows)) + "\n")


def _csv(rows: list[Row]) -> list[str]:
    return [",".join(row) for row in (Row._fields, *rows)]


def _markdown(rows: list[Row]) -> list[str]:
    return [
        "# Task 2: slope and intercept",
        "",
        "Written by `nox -s parity`. The first two numbers of a row are Octave's.",
        "",
        "| file | m | slope | intercept | Python slope | Python intercept "
        "| published slope | published intercept |",
        "|---" + "|--:" * 7 + "|",
        *(f"| {' | '.join(cell or 'not compared' for cell in row)} |" for row in rows),
    ]


def _latex(rows: list[Row]) -> list[str]:
    body = []
    for file, block in itertools.groupby(rows, lambda row: row.file):
        body += [rf"\multicolumn{{3}}{{|c|}}{{\textbf{{{file}}}}} \\ \hline"]
        body += [r"$m$ & Slope & Intercept \\ \hline"]
        body += [rf"{row.m} & {row.slope} & {row.intercept} \\ \hline" for row in block]
    return [
        r"\documentclass{article}",
        r"\begin{document}",
        r"\begin{table}[ht]",
        r"\centering",
        r"\renewcommand{\arraystretch}{1.2}",
        r"\begin{tabular}{|r|r|r|} \hline",
        *body,
        r"\end{tabular}",
        r"\caption{The line fitted to the first $m$ rows of each file.}",
        r"\end{table}",
        r"\end{document}",
    ]
