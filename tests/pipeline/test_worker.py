import os
import time

import pytest

from figaudit.decoding import decode_text
from figaudit.errors import InputError, PassingError
from figaudit.pipeline.worker import Worker
from figaudit.settings import Limits


@pytest.mark.parametrize(
    ("limits", "call", "cause"),
    [
        (Limits(seconds=1), (time.sleep, 600), "limits.seconds"),
        (Limits(memory_mb=300), (exec, "import time; held = b'x' * 400_000_000; time.sleep(600)"), "limits.memory_mb"),
        (Limits(), (os._exit, 139), "crashed"),
        (Limits(), (divmod, 1, 0), "ZeroDivisionError"),
    ],
    ids=["hang", "greed", "crash", "bug"],
)
def test_a_fault_is_passing_and_names_its_limit(limits, call, cause):
    with Worker(limits) as worker, pytest.raises(PassingError, match=cause):
        worker.call(*call)


def test_one_process_serves_until_it_dies_and_then_another():
    with Worker(Limits()) as worker:
        first = worker.call(os.getpid)
        with pytest.raises(InputError, match="not a text"):
            worker.call(decode_text, bytes(range(256)))
        assert worker.call(os.getpid) == first != os.getpid()
        with pytest.raises(PassingError):
            worker.call(os._exit, 1)
        assert worker.call(os.getpid) != first
