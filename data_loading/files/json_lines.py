"""Decoding a line of JSON, within the limits of an entry."""

import json
import re
from typing import Any

from ...modeling.errors import InputError
from .entries import MAX_PARTS, check_parts

JsonObject = dict[str, Any]  # As the library gives it, unchecked.

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]|[\udc80-\udcff]")  # Or a byte that was not decoded.


def decoded(line: str) -> object:
    if len(line) > MAX_PARTS and line.count("[") + line.count("{") + line.count(",") > 8 * MAX_PARTS:
        check_parts(len(line))  # Each would become an object, at fifty times its size.
    try:
        record = json.loads(line)
        if _SURROGATE_ESCAPE.search(line):
            json.dumps(record, ensure_ascii=False).encode()
    except UnicodeError:
        raise InputError(
            "a string has a stray byte or half of a surrogate pair, which is no character; remove it"
        ) from None
    except (RecursionError, MemoryError):
        raise InputError("the JSON is too deep or too large for one sentence") from None
    except ValueError as error:
        raise InputError(f"not JSON ({error}); each line must hold one whole object") from None
    return record
