def chain(*lists):
    return [item for items in lists for item in items]


def product(*lists, repeat=1):
    rows = [[]]
    for _ in range(repeat):
        for items in lists:
            rows = [row + [item] for row in rows for item in items]
    return rows
