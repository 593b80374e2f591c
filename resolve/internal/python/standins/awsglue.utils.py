import argparse


def getResolvedOptions(args, options):
    parser = argparse.ArgumentParser()
    for name in options:
        parser.add_argument("--" + name, required=True)
    return {unknown: unknown, **vars(parser.parse_known_args(args[1:])[0])}
