from typing import Any


def all(items: Any) -> bool:
    for item in items:
        if not item:
            return False
    return True


def any(items: Any) -> bool:
    for item in items:
        if item:
            return True
    return False


def filter(test: Any, items: Any) -> list[Any]:
    return [item for item in items if (test or bool)(item)]


def reversed(items: Any) -> list[Any]:
    result = []
    for item in items:
        result = [item] + result
    return result
