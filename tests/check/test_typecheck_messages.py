from pathlib import Path

import pytest
from front_end import message_for, pinned_cases


@pytest.mark.parametrize(
    ("text", "message"), pinned_cases(Path(__file__).with_name("messages.txt"))
)
def test_the_whole_message(text, message):
    assert message_for(text) == message
