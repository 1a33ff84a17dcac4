"""Tables 3.1 to 3.10 as printed in the Python edition (James, Witten, Hastie and Tibshirani).

A figure written as `printed=correct` is a slip of the book's.
"""

from typing import NamedTuple

from octparity import Misprint

OF_A_TERM = ("coefficients", "standard_errors", "t_statistics", "p_values")
OF_A_FIT = ("rse", "r_squared", "f_statistic")
VARIABLES = ("TV", "radio", "newspaper", "sales")


class Table(NamedTuple):
    """`rows` holds each row's figures, which fill the last of the `columns`."""

    number: str
    file: str
    response: str
    terms: tuple[str, ...]
    columns: tuple[str, ...]
    rows: dict[str, str]

    @property
    def name(self) -> str:
        model = f"{self.response} ~ {' + '.join(self.terms)}" if self.response else "correlations"
        return f"Table {self.number}: {model}"

    @property
    def cells(self) -> dict[str, tuple[str, str, str | Misprint]]:
        """Each figure with its row and column, under the name of its quantity."""
        cells = {}
        for row, line in self.rows.items():
            figures = [Misprint(*one.split("=")) if "=" in one else one for one in line.split()]
            for column, figure in zip(self.columns[-len(figures) :], figures, strict=True):
                cells[f"{row}, {column}"] = row, column, figure
        return cells


def _terms(number: str, file: str, response: str, rows: dict[str, str]) -> Table:
    return Table(number, file, response, tuple(rows)[1:], OF_A_TERM, rows)


def _sales(number: str, rows: dict[str, str]) -> Table:
    return _terms(number, "Advertising", "sales", rows)


TABLES = [
    _sales(
        "3.1",
        {"Intercept": "7.0325=7.0326 0.4578 15.36 <0.0001", "TV": "0.0475 0.0027 17.67 <0.0001"},
    ),
    Table("3.2", "Advertising", "sales", ("TV",), OF_A_FIT, {"fit": "3.26 0.612 312.1"}),
    _sales(
        "3.3", {"Intercept": "9.312 0.563 16.54 <0.0001", "radio": "0.203=0.202 0.020 9.92 <0.0001"}
    ),
    _sales(
        "3.3", {"Intercept": "12.351 0.621 19.88 <0.0001", "newspaper": "0.055 0.017 3.30 0.00115"}
    ),
    _sales(
        "3.4",
        {
            "Intercept": "2.939 0.3119 9.42 <0.0001",
            "TV": "0.046 0.0014 32.81 <0.0001",
            "radio": "0.189 0.0086 21.89 <0.0001",
            "newspaper": "-0.001 0.0059 -0.18 0.8599",
        },
    ),
    Table(
        "3.5",
        "Advertising",
        "",
        VARIABLES,
        VARIABLES,
        {
            "TV": "1.0000 0.0548 0.0567=0.0566 0.7822",
            "radio": "1.0000 0.3541 0.5762",
            "newspaper": "1.0000 0.2283",
            "sales": "1.0000",
        },
    ),
    Table("3.6", "Advertising", "sales", VARIABLES[:3], OF_A_FIT, {"fit": "1.69 0.897 570"}),
    _terms(
        "3.7",
        "Credit",
        "balance",
        {"Intercept": "509.80 33.13 15.389 <0.0001", "own[Yes]": "19.73 46.05 0.429 0.6690=0.6685"},
    ),
    _terms(
        "3.8",
        "Credit",
        "balance",
        {
            "Intercept": "531.00 46.32 11.464 <0.0001",
            "region[South]": "-12.50 56.68 -0.221 0.8260=0.8255",
            "region[West]": "-18.69 65.02 -0.287 0.7740",
        },
    ),
    _sales(
        "3.9",
        {
            "Intercept": "6.7502 0.248 27.23 <0.0001",
            "TV": "0.0191 0.002 12.70 <0.0001",
            "radio": "0.0289 0.009 3.24 0.0014",
            "TV:radio": "0.0011 0.000 20.73 <0.0001",
        },
    ),
    _terms(
        "3.10",
        "Auto",
        "mpg",
        {
            "Intercept": "56.9001 1.8004 31.6 <0.0001",
            "horsepower": "-0.4662 0.0311 -15.0 <0.0001",
            "horsepower^2": "0.0012 0.0001 10.1 <0.0001",
        },
    ),
]
