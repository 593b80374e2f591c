from typing import Any


def reduce(function: Any, items: Any, *initial: Any) -> Any:
    items = [*initial, *items]
    result = items[0]
    for item in items[1:]:
        result = function(result, item)
    return result
