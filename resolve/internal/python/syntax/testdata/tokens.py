"""Prints CPython's tokens of each file that is named on standard input, as one line of JSON."""
import json
import sys
import tokenize

for path in sys.stdin.read().splitlines():
    with tokenize.open(path) as source:
        tokens = [t for t in tokenize.generate_tokens(source.readline) if t.type not in (tokenize.COMMENT, tokenize.NL)]
    print(json.dumps([{"Kind": tokenize.tok_name[t.type], "Text": t.string, "Line": t.start[0]} for t in tokens]))
