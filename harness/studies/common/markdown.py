"""Tables for the committed reports."""

from collections.abc import Iterable, Sequence


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """The first `labels` columns are text, and the rest are numbers, set to the right."""
    rule = "|---" * labels + "|--:" * (len(head) - labels) + "|"
    top, *body = (f"| {' | '.join(row)} |" for row in (head, *rows))
    return "\n".join([top, rule, *body])
