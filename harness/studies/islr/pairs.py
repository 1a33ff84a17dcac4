"""The Pair that recomputes a table and holds it against the printed figures."""

from typing import Any

from common.method_pair import method_pair
from common.reference_data import reference_file
from islr.data import read_terms
from islr.published import OF_A_FIT, Table
from octparity import Case, Pair
from python_impl import correlation_matrix, multiple_regression


def table_pair(table: Table) -> Pair:
    def quantities(result: Any) -> dict[str, Any]:
        cells = table.cells.items()
        return {name: _value(table, result, row, column) for name, (row, column, _) in cells}

    method = multiple_regression if table.response else correlation_matrix
    return method_pair(method, [_case(table)], name=table.name, quantities=quantities)


def _case(table: Table) -> Case:
    published = {name: figure for name, (_, _, figure) in table.cells.items()}
    path = reference_file(f"islr/{table.file}.csv")
    if not path:
        return Case(id=table.file, published=published, skip=f"{table.file}.csv could not be had")
    data = read_terms(path)
    columns = [list(table.terms), table.response] if table.response else [list(table.terms)]
    arguments = (data[names].to_numpy(float) for names in columns)
    return Case(*arguments, id=table.file, published=published)


def _value(table: Table, result: Any, row: str, column: str) -> Any:
    place = list(table.rows).index(row)
    if not table.response:
        return result[place, table.columns.index(column)]
    return result[column] if column in OF_A_FIT else result[column][place]
