"""The outside programs that some tests need."""

import os
import shutil

import pytest


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None)


def lacking(message):
    """Skip a test for want of a program, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
