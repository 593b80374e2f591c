def reduce(function, items, *initial):
    items = [*initial, *items]
    result = items[0]
    for item in items[1:]:
        result = function(result, item)
    return result
