"""A malformed request is refused in plain words, never in a library's."""

import re

import pytest

from bladework import BadInput
from bladework.cli.terminal import commands
from tests.journal.playing import turn_of
from tests.web.serving import act, local_app, started

JARGON = re.compile(
    r"`|\$[.\[]|Expected|Object |Invalid (enum|value|UTF)|malformed|truncated|Not Found|Not Allowed|'data'"
)


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("health", {"fighter": 0, "change": -99999}, "'change' must be at least -10000."),
        ("health", {"fighter": 1.5}, "'fighter' must be a whole number or text."),
        ("roll", {"total": 1.5}, "'total' must be a whole number."),
        ("roll", {"modifiers": {"luck": 101}}, "each of 'modifiers' must be at most 100."),
        ("note", {"text": "x" * 501}, "'text' takes at most 500 characters."),
        ("note", {}, "'text' is missing."),
        ("control", {"fighters": []}, "'fighters' cannot be empty."),
        ("control", {"fighters": [0], "rolls": "me"}, "'rolls' cannot be 'me'."),
        ("undo", {"steps": 2}, "'steps' is not a key that is taken here."),
        ("dance", {}, "'type' cannot be 'dance'."),
    ],
)
def test_a_malformed_action_is_told_what_is_wrong_with_which_key(client, kind, fields, message):
    response = act(client, started(client), kind, **fields)
    assert (response.status_code, response.json()["error"]) == (400, message)


def test_no_route_answers_nonsense_in_a_librarys_words(client):
    id = started(client)["id"]
    bodies = [b"", b"{", b"[]", b"\xff", b'{"a": 1} x', b'{"version": 1e999}', b'{"format": 1, "head": 3}']
    refusals = []
    # A stream of events never ends.
    for route in (each for each in local_app().routes if not each.path.endswith("/events")):
        path = re.sub(r"\{.*?\}", "x", route.path.replace("{id:str}", id))
        for method in ("GET", "POST", "PUT"):
            for body in bodies if method in route.methods - {"GET"} else [None]:
                query = {"since": "x", "version": "x"}
                response = client.request(method, path, content=body, params=query)
                if response.is_error:
                    refusals.append((method, path, response.status_code, response.json()["error"]))
    assert len(refusals) > 100
    assert [each for each in refusals if each[2] >= 500 or JARGON.search(each[3])] == []


def test_the_terminal_uses_the_same_words():
    with pytest.raises(BadInput, match="'change' must be at least -10000"):
        commands.action("health Ash -99999", turn_of("Ash").view, {})
