import argparse


class OptionParser:
    def __init__(self, *args, **options):
        self.parser = argparse.ArgumentParser()
        self.error = self.parser.error
        self.set_defaults = self.parser.set_defaults

    def add_option(self, *flags, type=None, **options):
        if type not in (None, "string", "str", "choice"):
            options["type"] = int
        self.parser.add_argument(*flags, **options)

    def add_option_group(self, *args):
        self.parser.add_argument(unknown)

    def parse_args(self, args=None):
        return self.parser.parse_known_args(args)
