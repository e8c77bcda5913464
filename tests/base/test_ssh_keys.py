import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.base.errors import Refused
from door.base.ssh_keys import fingerprint_of_line

KEY = asyncssh.generate_private_key("ssh-ed25519")
LINE = KEY.export_public_key().decode().strip()


@pytest.mark.parametrize("kind", ["ssh-ed25519", "ssh-rsa", "ecdsa-sha2-nistp384"])
def test_a_fingerprint_is_the_one_that_ssh_gives(kind):
    key = asyncssh.generate_private_key(kind, comment="zed@home pc")
    assert fingerprint_of_line(f"  {key.export_public_key().decode()}") == key.get_fingerprint()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (KEY.export_private_key().decode().splitlines()[0], "private key"),
        (LINE[:-4], "cut short"),
        (LINE.replace("ssh-ed25519", "ssh-rsa"), "damaged"),
        ("ssh-rsa", "cut short"),
        ("hello", "starts like"),
        ("", "starts like"),
    ],
    ids=["private", "clipped", "misnamed", "no key", "a word", "empty"],
)
def test_anything_else_is_refused_with_the_reason(line, reason):
    with pytest.raises(Refused, match=reason):
        fingerprint_of_line(line)


@given(st.text())
def test_no_other_text_passes_for_a_key(text):
    with pytest.raises(Refused):
        fingerprint_of_line(f"ssh-ed25519 {text}")
