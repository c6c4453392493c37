from pathlib import Path

import pytest

from tests.faults.small_disk import run_in_own_namespace


@pytest.mark.timeout(1200)
def test_a_full_or_read_only_disk(tmp_path):
    run_in_own_namespace(Path(__file__).with_name("on_a_small_disk.py"), tmp_path)
