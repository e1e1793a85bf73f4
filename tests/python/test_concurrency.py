"""Threads, signals, filters and exits. Whatever could crash or hang runs in a process of its own."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import segdist
from support import SQUARE, assert_same, mixed_features

# From the centre of a ring, every segment is about as near, so that `slow` takes a long time.
PRELUDE = """
import _thread, os, signal, threading, time
import numpy as np, segdist
angles = np.linspace(0, 2 * np.pi, 20_000)
ring = np.c_[np.cos(angles), np.sin(angles)]
index = segdist.Index(ring, threads=2)
slow = np.broadcast_to([0.0, 0.0], (100_000, 2))

def raises(kind, call):
    try:
        call()
    except kind:
        return True

def soon(action):
    threading.Timer(0.1, action).start()

def ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def run(program):
    command = [sys.executable, "-X", "faulthandler", "-c", PRELUDE + textwrap.dedent(program)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_threads_and_chunks_change_no_answer(rng):
    features, points = mixed_features(rng), rng.uniform(0, 100, (300_000, 2))
    one, several = segdist.Index(features), segdist.Index(features, threads=4)
    hits = several.nearest(points)
    assert_same(hits, one.nearest(points))
    assert_array_equal(hits.along[::997], [one.nearest(p).along for p in points[::997]])
    few = points[:20_000]
    assert_same(several.cast(few, few[::-1]), one.cast(few, few[::-1]))
    assert_same(several.nearest_to_segment(few, few + 1), one.nearest_to_segment(few, few + 1))


def test_ctrl_c_ends_a_batch():
    """The timer's thread can send the signal only if the batch has released the GIL."""
    run("""
        path, region = segdist.Path(ring), segdist.Region(ring)
        for call in (
            lambda: index.nearest(slow),
            lambda: index.search(slow, k=2, accept=[True]),
            lambda: index.nearest_to_segment(slow, slow),
            lambda: index.within(slow, 0.99999998),  # just short of every segment
            lambda: index.nearest(slow, accept=lambda *_: True),
            lambda: index.contact(segdist.Shape([(0, 0)]), slow),
            lambda: path.project(slow),
            lambda: region.distance(slow),
        ):
            soon(ctrl_c)
            assert raises(KeyboardInterrupt, call)
        index.put(1, 0, (0, 0), (0, 0))
        assert index.nearest((0, 0)).feature == 1
    """)


def test_ctrl_c_ends_a_large_batch_before_its_chunk():
    """Quick points come first, so the chunks have grown long. The process then exits with one running."""
    run("""
        points = np.zeros((2_000_000, 2))
        points[:50_000] = np.nan
        soon(ctrl_c)
        assert raises(KeyboardInterrupt, lambda: index.nearest(points))
        assert index.nearest((2, 0)).distance == 1
    """)


def test_large_batches_answer_and_raise_on_any_thread():
    index, points = segdist.Index(SQUARE), np.broadcast_to([7.0, 1.0], (300_000, 2))
    with ThreadPoolExecutor(1) as pool:
        for nearest in (index.nearest, lambda *a, **k: pool.submit(index.nearest, *a, **k).result()):
            assert (nearest(points).along == 5).all()
            with pytest.raises(ValueError, match="accept"):
                nearest(points, accept=[])


def test_an_edit_waits_for_queries_and_no_query_sees_half_of_one():
    run("""
        x = np.arange(2000.0)
        def row(y):
            return np.c_[x, x * 0 + y], np.c_[x + 1, x * 0 + y]
        index, done, heights = segdist.Index(np.stack(row(1), axis=1), threads=2), threading.Event(), set()
        def query():
            while not done.is_set():
                (height,) = set(index.nearest(np.tile(row(0)[0], (10, 1))).distance)
                heights.add(height)
        readers = [threading.Thread(target=query) for _ in range(3)]
        for reader in readers:
            reader.start()
        y = 1
        while len(heights) < 20:
            y += 1
            index.put(np.arange(2000), 0, *row(y))
            index.put(5000, 0, (0, 1e9), (0, 1e9))
            index.remove(5000)
            time.sleep(0.001)
        done.set()
    """)


def test_a_reader_goes_before_an_edit_that_came_later():
    """Otherwise two editors that take turns would starve it. A query that blocks makes the three others queue."""
    run("""
        release, seen, threads = threading.Event(), [], []
        for action in (
            lambda: index.nearest((1, 0), accept=lambda *_: release.wait()),
            lambda: index.put(1, 0, (5, 5), (5, 5)),
            lambda: seen.append(index.feature_count),
            lambda: index.put(2, 0, (5, 5), (5, 5)),
        ):
            threads.append(threading.Thread(target=action))
            threads[-1].start()
            time.sleep(0.2)
        release.set()
        for thread in threads:
            thread.join()
        assert (seen, index.feature_count) == ([2], 3)
    """)


def test_a_fork_during_an_edit_leaves_an_index_that_refuses_to_answer():
    run("""
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        def edit():
            while True:
                index.put(1, np.arange(20_000), ring, ring)
        threading.Thread(target=edit, daemon=True).start()
        refused = False
        while not refused:
            time.sleep(0.01)
            if (child := os.fork()) == 0:
                os._exit(7 if raises(RuntimeError, lambda: index.nearest((2, 0))) else index.segment_count % 20_000 - 19_999)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            assert status in (0, 7)
            refused = status == 7
    """)


def test_a_large_batch_in_a_destructor_at_exit():
    run("""
        class Last:
            def __del__(self, index=index, points=np.tile([2.0, 0], (1 << 18, 1)), leave=os._exit):
                leave(int(index.nearest(points, 0.5).matched.any()))
        last = Last()
        raise SystemExit(3)
    """)


def test_a_build_whose_gil_is_forced_off_is_refused():
    program = "import sys; sys._is_gil_enabled = lambda: False; import segdist"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert "ImportError: segdist needs the GIL" in done.stderr


def test_set_during_queries():
    run("""
        path = segdist.Path(ring)
        def replace():
            for _ in range(50):
                path.set(ring * 2)
                path.set(ring[:100] * 0 + (7, 0))
        writer = threading.Thread(target=replace)
        writer.start()
        while writer.is_alive():
            assert set(path.project(np.tile([3.0, 0], (5000, 1))).distance) in ({1}, {2}, {4})
    """)


def test_a_waiting_edit_can_be_interrupted_and_a_fork_does_not_wait():
    run("""
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        inside, release = threading.Event(), threading.Event()
        def block(*_):
            inside.set()
            return release.wait()
        threading.Thread(target=lambda: index.nearest((1, 0), accept=block)).start()
        inside.wait()
        if (child := os.fork()) == 0:
            os._exit(index.remove(0, 0) - 1)
        assert os.waitpid(child, 0)[1] == 0
        soon(ctrl_c)
        assert raises(KeyboardInterrupt, lambda: index.remove(0))
        assert index.segment_count == 19_999
        release.set()
        assert index.remove(0) == 19_999
    """)


def test_filters_and_signal_handlers_that_use_the_index():
    run("""
        assert raises(RuntimeError, lambda: index.nearest((1, 0), accept=lambda *_: index.remove(0)))
        def recurse(*_):
            return index.nearest((1, 0), accept=recurse)
        assert raises(RecursionError, recurse)

        editor = threading.Thread(target=lambda: index.remove(0, 5))
        def query_while_an_edit_waits(*_):
            if editor.ident is None:
                editor.start()
                time.sleep(0.1)
            return index.nearest((1, 0)).matched
        assert index.nearest((1, 0), accept=query_while_an_edit_waits).matched
        editor.join()

        signal.signal(signal.SIGINT, lambda *_: index.remove(0))
        soon(ctrl_c)
        assert raises(RuntimeError, lambda: index.nearest(slow))
        assert index.segment_count == 19_998

        assert index.nearest(ring[:50], accept=lambda *_: index.__init__([]) or True).matched.all()
    """)


def test_daemon_threads_at_exit():
    run("""
        def repeat(**how):
            while True:
                index.nearest(ring[:100], **how)
        for how in ({}, {"accept": lambda *_: time.sleep(0.0001)}):
            threading.Thread(target=repeat, kwargs=how, daemon=True).start()
        class SlowExit:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        os.slow_exit = SlowExit()
        time.sleep(0.1)
    """)


def test_points_that_change_and_filters_that_change_their_mind():
    run("""
        rng = np.random.default_rng(1)
        points = rng.uniform(-2, 2, (100_000, 2))
        original, done = points.copy(), threading.Event()
        def scribble():
            while not done.is_set():
                for values in (np.nan, original, 1e300, original):
                    points[:] = values
        threading.Thread(target=scribble, daemon=True).start()
        index, region = segdist.Index(ring[::40].reshape(-1, 2, 2, 2), threads=2), segdist.Region(ring[::40])
        for _ in range(5):
            assert index.nearest(points).feature.max() < 125
            assert index.search(points, k=2, distinct=True).feature.max() < 125
            assert index.cast(points, points[::-1]).feature.max() < 125
            assert region.distance(points).feature.max() < 1
        done.set()
        hits = index.search(original[:200], k=9, distinct=True, accept=lambda *_: rng.random() < 0.5)
        assert hits.matched.all()
    """)


class Undecided:
    def __bool__(self):
        raise ZeroDivisionError


@pytest.mark.parametrize("accept", [lambda *_: 1 / 0, lambda *_: Undecided()])
def test_a_filter_that_raises(accept):
    index, shape = segdist.Index([SQUARE, SQUARE], threads=4), segdist.Shape(SQUARE)
    points = np.ones((20_000, 2))
    for call in (
        lambda: index.nearest(points, accept=accept),
        lambda: index.search(points, k=2, distinct=True, accept=accept),
        lambda: index.cast(points, (9, 1), accept=accept),
        lambda: index.contact(shape, points, accept=accept),
        lambda: index.select(shape, accept=accept),
        lambda: shape.contact(shape, points, accept=accept),
    ):
        with pytest.raises(ZeroDivisionError):
            call()
    assert index.remove(0) == 3
