"""split_pictures.py and `longbox audit` give the same verdict on an archive's pictures."""

import base64
import hashlib
import json

import pytest
from conftest import FIXTURES, audit_file, has_pictures
from split_pictures import split

ARCHIVE = next(filter(has_pictures, FIXTURES))
HEADING, *COMMITS, PICTURE = map(json.loads, ARCHIVE.read_bytes().splitlines())
CONTENT = base64.b64decode(PICTURE["data"])


def piece(content, **changes):
    return {**PICTURE, "data": base64.b64encode(content).decode(), **changes}


def saved_and_audited(folder, pieces):
    path = folder / "archive.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in [HEADING, *COMMITS, *pieces]))
    return path, audit_file(path, folder)


def test_a_picture_in_two_pieces_is_sound_and_leaves_the_commits(tmp_path):
    path, audit = saved_and_audited(tmp_path, [piece(CONTENT[:10]), piece(CONTENT[10:])])
    heading, *commits = map(json.loads, split(path))
    assert audit.returncode == 0, audit.stderr
    assert (heading["longbox_archive"], "pictures" in heading, commits) == (1, False, COMMITS)


@pytest.mark.parametrize(
    ("pieces", "fault"),
    [
        ([], "there are no pictures"),
        ([piece(CONTENT[:-1])], "cut short"),
        ([piece(CONTENT + b"!")], "not of its size"),
        ([piece(CONTENT[::-1])], "does not have its hash"),
        ([PICTURE, PICTURE], "repeated"),
        ([piece(b"!", size=1, picture=hashlib.sha256(b"!").hexdigest())], "no event names"),
        ([PICTURE, COMMITS[-1]], "a commit follows a picture"),
    ],
)
def test_a_bad_picture_is_refused_by_both(tmp_path, pieces, fault):
    path, audit = saved_and_audited(tmp_path, pieces)
    assert audit.returncode == 1
    with pytest.raises(ValueError, match=fault):
        list(split(path))
