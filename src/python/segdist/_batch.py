"""Large batches that are as fast as the C library's, and that Ctrl-C still ends at once.

On a large map the C library is fastest with chunks that take seconds. So another thread answers them, while the
main thread, which alone handles signals, waits. An interrupted job ends with its chunk.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import ParamSpec

from segdist import _core
from segdist._arguments import Search

_P = ParamSpec("_P")
_LARGE = 1 << 18


def batch(query: Callable[_P, None], count: int, how: Search = (0, None)) -> Callable[_P, None]:
    """The query, made ready for `count` elements. A filter that is a function stays on the caller's thread."""
    # While the interpreter exits, a new thread may never run, and starting one would wait for it.
    if count < _LARGE or callable(how[1]) or _core.is_nested() or sys.is_finalizing():
        return query
    return lambda *arguments, **keywords: _run(partial(query, *arguments, **keywords))


def _run(query: Callable[[], None]) -> None:
    job = _core.Job()
    if threading.current_thread() is not threading.main_thread():
        job.run(query)
        return
    outcome: Future[None] = Future()

    def work() -> None:
        try:
            job.run(query)
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    worker = threading.Thread(target=work, name="segdist", daemon=True)
    try:
        try:
            worker.start()
        except RuntimeError:  # there are no more threads, or the interpreter is exiting
            query()
            return
        # A signal that lands on another thread does not wake a wait.
        while not outcome.done():
            worker.join(0.1)
        outcome.result()
    finally:
        job.cancel()
