"""msgspec's complaints, which speak of Python's types, in words for the person who sent the data."""

import re

_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys and values",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def plainly(complaint: object, path: str = "") -> str:
    """``Expected `int` >= 1 - at `$.rounds` `` becomes `'rounds' must be at least 1.`"""
    fault, _, where = str(complaint).partition(" - at ")
    path = where.rpartition("$")[2].rstrip("`") or path
    keys = re.findall(r"[A-Za-z_]\w*", path)
    subject = f"{'each of ' if path.endswith(']') else ''}{keys[-1]!r}" if keys else "it"
    if found := re.match(r"Expected `(\w+)`( of length)? ([<>]=?) (\S+)", fault):
        kind, sized, bound, figure = found.groups()
        if not sized:
            return f"{subject} must be {_BOUNDS[bound]} {figure}."
        if (bound, figure) == (">=", "1"):
            return f"{subject} cannot be empty{' or hold an empty name' if kind == 'str' else ''}."
        return f"{subject} takes {_BOUNDS[bound]} {figure} {'characters' if kind == 'str' else 'items'}."
    if found := re.match(r"Expected `([\w |]+)`, got", fault):
        kinds = [_TYPES[each] for each in found[1].split(" | ") if each in _TYPES]
        return f"{subject} must be {' or '.join(kinds) or 'left out'}."
    if found := re.match(r"Object missing required field `(.*)`", fault):
        return f"{found[1]!r} is missing."
    if found := re.match(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        return f"{found[1][:60]!r} is not a key that is taken here."
    if found := re.match(r"Invalid (?:enum )?value (.*)", fault):
        return f"{subject} cannot be {found[1][:60]}."
    if "out of range" in fault:
        return "a number in it is too large."
    if found := re.match(r"JSON is malformed.*\(byte (\d+)\)", fault):
        return f"it is not valid JSON, from byte {found[1]} on."
    if "truncated" in fault:
        return "it stops before its JSON is complete."
    if "utf-8" in fault.lower():
        return "it is not text in UTF-8."
    return f"{subject} is not in a form that can be read."
