from typing import Any


def chain(*lists: Any) -> list[Any]:
    return [item for items in lists for item in items]


def product(*lists: Any, repeat: int = 1) -> list[Any]:
    rows = [[]]
    for _ in range(repeat):
        for items in lists:
            rows = [row + [item] for row in rows for item in items]
    return rows
