def splitext(path: str) -> tuple[str, str]:
    stem, dot, ending = path.rpartition(".")
    if "/" in ending or not stem or stem.endswith("/"):
        return path, ""
    return stem, dot + ending
