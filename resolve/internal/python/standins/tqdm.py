def tqdm(iterable=unknown, *args, **options):
    return iterable
