import argparse
from typing import Any


def getResolvedOptions(args: Any, options: Any) -> dict[str, Any]:
    parser = argparse.ArgumentParser()
    for name in options:
        parser.add_argument("--" + name, required=True)
    return {unknown: unknown, **vars(parser.parse_known_args(args[1:])[0])}
