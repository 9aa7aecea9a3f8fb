"""A refusal for size says by how much."""

import pytest

from navigator.errors import NavigatorError
from navigator.files.limits import MAX_FILE_BYTES, check_file_size


def test_a_file_just_over_the_limit_is_not_said_to_be_the_limit():
    check_file_size(MAX_FILE_BYTES)
    with pytest.raises(NavigatorError, match=r"is 1,000\.01 MB, and the limit is 1,000 MB"):
        check_file_size(MAX_FILE_BYTES + 1)
