import argparse
from typing import Any


class OptionParser:
    def __init__(self, *args: Any, **options: Any) -> None:
        self.parser = argparse.ArgumentParser()
        self.error = self.parser.error
        self.set_defaults = self.parser.set_defaults

    def add_option(self, *flags: str, type: Any = None, **options: Any) -> None:
        if type not in (None, "string", "str", "choice"):
            options["type"] = int
        self.parser.add_argument(*flags, **options)

    def add_option_group(self, *args: Any) -> None:
        self.parser.add_argument(unknown)

    def parse_args(self, args: Any = None) -> Any:
        return self.parser.parse_known_args(args)
