import types
from typing import Any


def urlparse(url: str, *args: Any, **options: Any) -> Any:
    if "://" not in url:
        return unknown
    scheme, _, rest = url.partition("://")
    netloc, slash, path = rest.partition("/")
    if "?" in path or "#" in path or ";" in path:
        path = unknown
    return types.SimpleNamespace(scheme=scheme.lower(), netloc=netloc, path=slash + path)


urlsplit = urlparse
