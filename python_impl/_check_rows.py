"""Input checks: enough rows."""


def check_rows(n: int, p: int) -> None:
    """With no row to spare, nothing is left to estimate the error from."""
    if n <= p:
        raise ValueError(
            f"too few rows: this fit needs at least {p + 1} and has {n}; add rows or drop terms"
        )
