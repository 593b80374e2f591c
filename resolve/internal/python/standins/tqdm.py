from typing import Any


def tqdm(iterable: Any = unknown, *args: Any, **options: Any) -> Any:
    return iterable
