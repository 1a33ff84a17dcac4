"""The book's data sets, with a column for each term that its tables name."""

from functools import cache
from pathlib import Path

import pandas as pd

from python_impl import dummy_code, interaction_terms

# Credit.csv has the first edition's labels. The figures stayed when the later ones renamed them.
_RELABELLED = {
    "own": ("Gender", {" Male": "No", "Female": "Yes"}),
    "region": ("Ethnicity", {"African American": "East", "Caucasian": "South", "Asian": "West"}),
}


@cache
def read_terms(path: Path) -> pd.DataFrame:
    data = pd.read_csv(path)
    if path.stem == "Advertising":
        data = data.rename(columns={name: name.lower() for name in ("Radio", "Newspaper", "Sales")})
        data["TV:radio"] = interaction_terms(data["TV"], data["radio"])
    elif path.stem == "Credit":
        data["balance"] = data["Balance"]
        for name, (column, labels) in _RELABELLED.items():
            coding = dummy_code(data[column].map(labels))
            data[[f"{name}[{level}]" for level in coding["levels"]]] = coding["dummies"]
    else:
        data["horsepower^2"] = data["horsepower"] ** 2
    return data
