def all(items):
    for item in items:
        if not item:
            return False
    return True


def any(items):
    for item in items:
        if item:
            return True
    return False


def filter(test, items):
    return [item for item in items if (test or bool)(item)]


def reversed(items):
    result = []
    for item in items:
        result = [item] + result
    return result
