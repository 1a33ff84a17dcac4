"""ISLR's Tables 3.1 to 3.10 and its KNN comparison, and the Task 2 report's worked examples."""

from pathlib import Path

from common.committed import is_whole
from common.method_pair import method_pair
from common.places import REPORTS
from islr.examples import ball_pair, cricket_pairs
from islr.pairs import table_pair
from islr.published import TABLES
from islr.report import islr_report
from methods.samples import KNN_PROBLEMS
from octparity import Results, write_file
from python_impl import knn_comparison

tables = [table_pair(table) for table in TABLES]
cricket = cricket_pairs()
ball = ball_pair()
knn = method_pair(
    knn_comparison,
    KNN_PROBLEMS,
    name="KNN",
    quantities=lambda result: {
        "error of the linear fit": result["linear_mse"],
        "error of the best KNN": min(result["knn_mse"]),
        "best K": result["best_k"],
    },
)


def report(results: Results, out: Path) -> str:
    if not is_whole(results):
        return "Not every ISLR case ran and passed, so reports/islr.md is unchanged"
    from islr.knn_picture import write_knn_picture

    write_file(REPORTS / "islr.md", islr_report(results))
    write_knn_picture(REPORTS / "knn.png")
    return "ISLR's tables: reports/islr.md"
